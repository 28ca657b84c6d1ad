"""What takes everyone's agreement: a draw, a takeback, a pause, its end, and a rematch."""

from collections.abc import Container, Mapping, Sequence

from msgspec.structs import replace

from parlour.features.rooms import clock, pauses, play, rewinding
from parlour.features.rooms.log import LoggedMove
from parlour.features.rooms.messages import OfferKind
from parlour.features.rooms.room import (
    Declined,
    Offer,
    Rematch,
    Room,
    own_seat,
    require_allowed,
    require_play,
)
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import FORMAT, SavedGame
from parlour.phrase import Phrase, phrase
from parlour.refusal import Refusal

REMATCH_STANDS, SLOW_REMATCH_STANDS = 600_000, 3 * clock.DAY

NOT_ON_OFFER: dict[OfferKind, Phrase] = {
    "draw": phrase("No draw is on offer."),
    "takeback": phrase("No takeback is on offer."),
    "rematch": phrase("No rematch is on offer."),
    "pause": phrase("No pause is on offer."),
    "resume": phrase("Nobody has offered to resume."),
}


def agree(
    room: Room,
    player: str,
    kind: OfferKind,
    now: int,
    *,
    must_stand: bool = False,
    moves: Sequence[LoggedMove] = (),
    times: Mapping[int, Sequence[int]] | None = None,
    spare_id: str = "",
    absent: Container[str] = (),
) -> Room:
    """Make an offer or join it, and carry it out once all have.

    A takeback needs the room's `moves` and `times`, and a rematch a `spare_id` for its room.
    A running clock is not resumed for players who are `absent`.
    """
    at, _ = own_seat(room, player)
    if kind == "rematch" and room.rematch:
        return room
    require_offer_allowed(room, player, kind)
    if must_stand and not room.offer(kind):
        raise Refusal.saying("not_allowed", NOT_ON_OFFER[kind])
    standing = room.offer(kind) or Offer(kind, (), now)
    if at in standing.seats:
        return room
    standing = pauses.without_the_absent(room, standing, absent, now)
    agreed = replace(standing, seats=(*standing.seats, *room.seats_of(player)))
    offer = pauses.with_finished_racers(room, agreed)
    if kind == "takeback":
        moves = _before_latest_move(room, moves, offer.seats if room.local else offer.seats[:1])
    others = tuple(other for other in room.offers if other.kind != kind)
    if room.awaited(offer):
        return replace(room, offers=(*others, offer), last_declined=None)

    room = replace(room, offers=others)
    match kind:
        case "draw":
            return play.end(room, room.still_in(), "agreed", now)
        case "takeback":
            return rewinding.rewind(room, moves, now, (times or {}).get(len(moves), ()))
        case "pause" | "resume":
            return play.continue_play(room, now, paused=kind == "pause")
        case "rematch":
            return replace(room, rematch=Rematch(spare_id, announced=False))


def completes_agreement(room: Room, player: str, kind: OfferKind) -> bool:
    """Whether only this player's word is missing."""
    return set(room.awaited(room.offer(kind) or Offer(kind, ()))) <= set(room.seats_of(player))


def decline(room: Room, player: str, kind: OfferKind) -> Room:
    at, seat = own_seat(room, player)
    if kind != "rematch":
        require_play(room, seat)
    if (offer := room.offer(kind)) is None:
        return room
    others = tuple(other for other in room.offers if other is not offer)
    is_withdrawn = offer.seats[0] in room.seats_of(player)
    return replace(room, offers=others, last_declined=None if is_withdrawn else Declined(kind, at))


def rematch_lapses(room: Room) -> int | None:
    """When an unanswered offer of a rematch is withdrawn."""
    if (offer := room.offer("rematch")) is None:
        return None
    is_slow = room.clock is not None and room.clock.per_move
    return (offer.since or room.updated) + (SLOW_REMATCH_STANDS if is_slow else REMATCH_STANDS)


def rematch_plan(room: Room) -> RoomPlan:
    """The same game again, with everyone moved up one seat and the score carried along."""
    count = len(room.seats)
    winners = room.result.winners if room.result else ()
    before = room.series or (0.0,) * count
    points = [n + 1 / len(winners) if at in winners else n for at, n in enumerate(before)]
    seats = [seat.afresh(0) for _, seat in room.taken()]
    return RoomPlan(
        saved=SavedGame(FORMAT, room.game, room.options, [], room.rules, count),
        seats=(*seats[1:], seats[0]),
        host=(room.host - 1) % count,
        control=clock.control_of(room.clock) if room.clock else None,
        local=room.local,
        listed=room.listed,
        chat_off=room.chat_off,
        policy=room.policy,
        rated=room.rated,
        lobby_penalty=room.lobby_penalty + room.listed,
        series=(*points[1:], points[0]),
    )


def require_offer_allowed(room: Room, player: str, kind: OfferKind) -> None:
    _, seat = own_seat(room, player)
    if kind == "rematch":
        if room.status != "over" or None in room.seats:
            raise Refusal("not_allowed", "A rematch needs a game that was played and is over.")
        require_allowed(not room.tournament, phrase("A tournament's game has no rematch."))
        return
    require_play(room, seat)
    require_allowed(
        kind != "takeback" or room.policy.takebacks,
        phrase("This game is played without takebacks."),
    )
    require_allowed(
        kind != "pause" or room.policy.pause, phrase("This game is played without pauses.")
    )
    if len(room.seats) == 1 and kind in ("draw", "takeback"):
        raise Refusal(
            "not_allowed",
            "A solo game has no draw." if kind == "draw" else "A solo game has no takeback.",
        )
    if kind == "draw" and any(other.bot and not other.out for _, other in room.taken()):
        raise Refusal("not_allowed", "The computer prefers to play on.")
    if kind == "pause" and room.paused:
        raise Refusal("not_allowed", "The game is already paused.")
    if kind == "resume" and not room.paused:
        raise Refusal("not_allowed", "The game is not paused.")


def _before_latest_move(
    room: Room, moves: Sequence[LoggedMove], seats: Sequence[int]
) -> Sequence[LoggedMove]:
    plies = [ply for ply, (seat, _, _) in enumerate(moves) if seat in seats]
    if not plies:
        raise Refusal("not_allowed", "There is no move of yours to take back.")
    if plies[-1] < room.sealed:
        raise Refusal("not_allowed", "That move can't be taken back: something has been revealed.")
    return moves[: plies[-1]]
