"""What each viewer may see of a room, now and in replay."""

from itertools import islice
from typing import Any

from msgspec import UNSET

from parlour.features.rooms import clock
from parlour.features.rooms.log import last_of
from parlour.features.rooms.messages import (
    ClockFrame,
    DeclinedFrame,
    LastMove,
    OfferFrame,
    RatingFrame,
    Replay,
    SeatFrame,
    StateFrame,
    Step,
)
from parlour.features.rooms.play import seats_to_move
from parlour.features.rooms.room import CASUAL, Last, Room, Seat, own_seat
from parlour.formats.saved_game import (
    Result,
    SavedGame,
    count_seats,
    find_game,
    opening,
    replay,
    up_to_date,
)
from parlour.games.additions import narrates
from parlour.games.game import AnyGame
from parlour.games.narration import narration
from parlour.games.registry import GAMES
from parlour.refusal import TechnicalRefusal

PROVISIONAL_ABOVE = 110
NARRATED = frozenset(game.id for game in GAMES.values() if narrates(game))


def is_shared(room: Room) -> bool:
    """Whether everyone gets the same frame."""
    return len(room.to_move) < 2 and not GAMES[room.game].has_secrets(room.state)


def viewer_seat(room: Room, player: str) -> int | None:
    return own_seat(room, player)[0] if room.seats_of(player) else None


def state_frame(room_id: str, version: int, room: Room, viewer: int | None) -> StateFrame:
    """`viewer` is None for a spectator, and for everyone while the room `is_shared`."""
    game = GAMES[room.game]
    state, to_move = room.state, room.to_move
    secrets = game.has_secrets(state)
    mover = to_move[0] if len(to_move) == 1 and not secrets else viewer
    legal = None
    if game.lists_moves:
        legal = game.legal(state, mover) if mover is not None and mover in to_move else ()
    # By position, since keywords cost several times as much on this, the hottest path.
    frame = StateFrame(
        room_id,
        version,
        room.game,
        room.status,
        [
            SeatFrame(
                s.player, s.name, s.seq, s.bot, s.out, s.hints, s.departure, s.member, s.bot_account
            )
            if s
            else None
            for s in room.seats
        ],
        to_move,
        _last_move(room.last, secrets, viewer) if room.last else None,
        # An early look at a deal would be a head start.
        None if secrets and room.status == "waiting" else game.view(state, viewer),
        room.ply,
        room.host,
        legal,
        room.started,
        room.moved,
        viewer,
        room.result,
        _clock_frame(room.clock) if room.clock else None,
        room.sealed,
        room.rewinds,
        room.local,
        room.listed,
        room.chat_off,
        room.from_record,
    )
    if room.game in NARRATED and frame.last:
        _narrate(game, frame.last, [seat.name if seat else "" for seat in room.seats])
    if room.is_from_position():
        frame.from_position = True
    if room.paused or room.paused_for:
        frame.paused, frame.paused_at, frame.paused_for = (
            room.paused,
            room.paused_at,
            room.paused_for,
        )
    if game.own_boards and room.is_race():  # The first test spares most frames a call.
        frame.racing = seats_to_move(room, state) if room.paused else to_move
    if room.offers:
        frame.offers = [
            OfferFrame(one.kind, one.seats, room.awaited(one), one.since) for one in room.offers
        ]
    if declined := room.last_declined:
        frame.last_declined = DeclinedFrame(declined.kind, declined.seat)
    if room.result:
        frame.ended_at = room.updated
    if room.policy != CASUAL:
        frame.forbidden = room.policy.forbidden() or None
        frame.tournament = room.tournament or None
    if guest := room.invited:
        frame.invited = SeatFrame(
            guest.player, guest.name, 0, member=guest.member, bot_account=guest.bot_account
        )
        frame.declined = room.declined
    if room.rated:
        frame.rated, frame.ratings = True, [*map(seat_rating, room.seats)]
    if room.removed:
        frame.removed = room.removed
    if room.series:
        frame.series = room.series
    if room.rematch and room.rematch.announced:
        frame.rematch = room.rematch.room
    return frame


def seat_rating(seat: Seat | None) -> RatingFrame | None:
    if seat is None or seat.rating is None:
        return None
    if change := seat.rating_change:
        return RatingFrame(
            change.after, is_provisional(change.deviation), change.after - change.before
        )
    return RatingFrame(seat.rating.rating, is_provisional(seat.rating.deviation))


def is_provisional(deviation: float) -> bool:
    return deviation > PROVISIONAL_ABOVE


def _last_move(last: Last, secrets: bool, viewer: int | None) -> LastMove:
    if secrets and viewer != last.seat:
        return LastMove(last.seat, last.told_move, last.told_events)
    return LastMove(last.seat, last.move, last.events)


def _narrate(game: AnyGame, last: LastMove, names: list[str]) -> None:
    called = [name or f"Player {at}" for at, name in enumerate(names, 1)]
    last.narration = narration(game, last.seat, last.move, last.events, called) or UNSET


def _clock_frame(timer: clock.Clock) -> ClockFrame:
    control = clock.control_of(timer)
    return ClockFrame(
        initial=control.initial,
        increment=control.increment,
        days=control.days,
        left=[own.left for own in timer.seats],
        flag_at=[clock.flag_at(own) for own in timer.seats],
        abort_at=clock.abort_at(timer),
    )


def replay_of(
    saved: SavedGame, plies: range, *, views: bool, viewer: int | None, guarded: bool, legal: bool
) -> Replay:
    """Some steps of a saved game. While `guarded`, moves appear as a spectator was told them."""
    game, saved = find_game(saved.game), up_to_date(saved)
    start = opening(saved)
    if viewer is not None and not 0 <= viewer < count_seats(game, saved.seats):
        raise TechnicalRefusal("bad_message", f"This game has no seat {viewer}.")

    def step(ply: int, last: LastMove | None, state: Any) -> Step:
        shown = game.disclose(state) if saved.result else state
        made = Step(ply, last, game.to_move(state), game.view(shown, viewer) if views else None)
        if legal and not guarded:
            if outcome := game.outcome(state):
                made.result = Result(tuple(outcome.winners), tuple(outcome.scores), "finished")
            elif made.to_move:
                made.legal = game.legal(state, made.to_move[0])
        return made

    names = [*saved.players, *[""] * (count_seats(game, saved.seats) - len(saved.players))]
    steps = [step(0, None, start)] if 0 in plies else []
    for ply, played in enumerate(islice(replay(saved, start), max(0, plies.stop - 1)), 1):
        if ply in plies:
            last = _last_move(last_of(saved.moves[ply - 1].seat, played), guarded, viewer)
            if game.id in NARRATED:
                _narrate(game, last, names)
            steps.append(step(ply, last, played.state))
    return Replay(game.id, saved.options, saved.players, len(saved.moves), saved.result, steps)
