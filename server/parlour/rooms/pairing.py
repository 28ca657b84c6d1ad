"""Quick pairing. All seeks are in one record, so nobody can be paired twice."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from parlour.rooms.frames import TimeControl
from parlour.rooms.refusal import Refusal

MAX_SEEKS = 500


class Seek(Struct, frozen=True, array_like=True):
    ticket: str
    """Names this one wish of one socket."""
    node: str
    player: str
    name: str
    game: str
    control: TimeControl | None
    seats: int


class Match(Struct, frozen=True, array_like=True):
    room: str
    seeks: tuple[Seek, ...]
    ready: bool = False
    """False until the room has been stored. From then on `seeks` are those not yet told."""


class Pool(Struct, frozen=True, array_like=True):
    seeks: tuple[Seek, ...] = ()
    matches: tuple[Match, ...] = ()


def enter(pool: Pool, seek: Seek) -> Pool:
    """A player has one seek: a new one replaces the old."""
    if any(old.player == seek.player for match in pool.matches for old in match.seeks):
        raise Refusal("not_allowed", "You have just been paired.")
    others = tuple(old for old in pool.seeks if old.player != seek.player)
    if len(others) >= MAX_SEEKS:
        raise Refusal("limit_reached", "Too many people are waiting. Try again shortly.")
    return Pool((*others, seek), pool.matches)


def tend(
    pool: Pool, node: str, tickets: Mapping[str, object], living: Collection[str], spare_id: str
) -> Pool:
    """One node's upkeep: drop those who have left or been told, and make at most one match.

    Only the node of the seeker who has waited longest makes a match, since only it knows that
    they are still there.
    """

    def waits(seek: Seek) -> bool:
        return seek.ticket in tickets if seek.node == node else seek.node in living

    seeks = [seek for seek in pool.seeks if waits(seek)]
    matches = [
        Match(match.room, tuple(filter(waits, match.seeks)), True) if match.ready else match
        for match in pool.matches
        if not match.ready or any(map(waits, match.seeks))
    ]
    alike: dict[tuple[str, TimeControl | None], list[Seek]] = {}
    for seek in seeks:
        alike.setdefault((seek.game, seek.control), []).append(seek)
    for group in alike.values():
        if group[0].node == node and len(group) >= group[0].seats:
            matches.append(Match(spare_id, tuple(group[: group[0].seats])))
            seeks = [seek for seek in seeks if seek not in matches[-1].seeks]
            break
    tended = Pool(tuple(seeks), tuple(matches))
    return pool if tended == pool else tended


def announce(pool: Pool, room: str) -> Pool:
    matches = tuple(Match(m.room, m.seeks, m.ready or m.room == room) for m in pool.matches)
    return pool if matches == pool.matches else Pool(pool.seeks, matches)
