"""What rooms tell other records, and are told by them."""

from collections.abc import Sequence
from typing import Any

from parlour.features.rooms.clock import control_of
from parlour.features.rooms.room import Policy, RatingChange, Room, Seat
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import Reason, TimeControl
from parlour.games.additions import placings_of
from parlour.games.game import places_by
from parlour.games.registry import GAMES
from parlour.runtime.effects import Effect


class OpenRoom(Effect, frozen=True):
    """The room draws its own seed, so the plan holds no secret."""

    name = "open_room"

    room: str
    plan: RoomPlan

    def identity(self) -> str:
        return self.room


class TakeSeat(Effect, frozen=True):
    """The room refuses it if it has no free seat."""

    name = "take_seat"

    room: str
    seat: Seat
    occasion: str

    def identity(self) -> str:
        return self.occasion


class GameRated(Effect, frozen=True):
    """What a game has done to one player's stored rating."""

    name = "game_rated"

    room: str
    player: str
    change: RatingChange

    def identity(self) -> str:
        # After a restore the game may be counted anew, and in another order.
        return f"{self.room} {self.player} {self.change.before} {self.change.after}"


class GameEnded(Effect, frozen=True):
    """Sent for a running game that is deleted too, but not for a room that never filled."""

    name = "game_ended"

    room: str
    game: str
    seats: tuple[Seat, ...]
    """In a rated game, each has its player's rating as play began."""
    reason: Reason
    winners: tuple[int, ...]
    """A draw lists all who tie."""
    scores: tuple[int, ...]
    placings: tuple[int, ...]
    """Each seat's place, as in 1, 2, 2, 4. Empty if the game was aborted."""
    began: int
    ended: int
    """Unix time, in milliseconds."""
    options: dict[str, Any]
    control: TimeControl | None
    policy: Policy
    local: bool
    """One player held every seat."""
    from_record: bool
    tournament: str = ""

    def identity(self) -> str:
        # A room ends again if it is started over, or if it is deleted in play and then restored.
        return f"{self.room} {self.began} {self.reason == 'aborted'}"


def game_ended(room_id: str, room: Room) -> GameEnded:
    assert room.result
    return GameEnded(
        room=room_id,
        game=room.game,
        seats=tuple(seat for _, seat in room.taken()),
        reason=room.result.reason,
        winners=room.result.winners,
        scores=room.result.scores,
        placings=placings(room),
        began=room.began or room.created,
        ended=room.ended or room.created,
        options=room.options,
        control=control_of(room.clock) if room.clock else None,
        policy=room.policy,
        local=room.local,
        from_record=room.from_record,
        tournament=room.tournament,
    )


def placings(room: Room) -> tuple[int, ...]:
    """Winners come first, and those who left a game that went on come last."""
    if room.result is None or room.result.reason == "aborted":
        return ()
    places: Sequence[int] | None = None
    if room.result.reason == "finished":
        places = placings_of(GAMES[room.game], room.state)
    elif room.is_race():
        places = [-score for score in room.result.scores]
    winners = room.result.winners
    return places_by(
        [(at not in winners, seat.out, places[at] if places else 0) for at, seat in room.taken()]
    )
