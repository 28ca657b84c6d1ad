"""Quick pairing. All seeks are in one record, so nobody can be paired twice."""

from collections.abc import Collection, Mapping

from parlour.features.rooms.clock import Clock
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

MAX_SEEKS = 500


class Seek(Stored, frozen=True):
    ticket: str
    """Names this one wish of one socket."""
    node: str
    player: str
    name: str
    game: str
    clock: Clock | None
    seats: int


class Match(Stored, frozen=True):
    room: str
    seeks: tuple[Seek, ...]
    ready: bool = False
    """False until the room has been stored. From then on `seeks` are those not yet told."""


class Waitlist(Stored, frozen=True):
    seeks: tuple[Seek, ...] = ()
    matches: tuple[Match, ...] = ()


def enter(waitlist: Waitlist, seek: Seek) -> Waitlist:
    """A player has one seek: a new one replaces the old."""
    if any(old.player == seek.player for match in waitlist.matches for old in match.seeks):
        raise Refusal("not_allowed", "You have just been paired.")
    others = tuple(old for old in waitlist.seeks if old.player != seek.player)
    if len(others) >= MAX_SEEKS:
        raise Refusal("limit_reached", "Too many people are waiting. Try again shortly.")
    return Waitlist((*others, seek), waitlist.matches)


def tend(
    waitlist: Waitlist,
    node: str,
    tickets: Mapping[str, object],
    living: Collection[str],
    spare_id: str,
) -> Waitlist:
    """One node's upkeep: drop those who have left or been told, and make at most one match.

    Only the node of the seeker who has waited longest makes a match, since only it knows that
    they are still there.
    """

    def waits(seek: Seek) -> bool:
        return seek.ticket in tickets if seek.node == node else seek.node in living

    seeks = [seek for seek in waitlist.seeks if waits(seek)]
    matches = [
        Match(match.room, tuple(filter(waits, match.seeks)), True) if match.ready else match
        for match in waitlist.matches
        if not match.ready or any(map(waits, match.seeks))
    ]
    alike: dict[tuple[str, Clock | None], list[Seek]] = {}
    for seek in seeks:
        alike.setdefault((seek.game, seek.clock), []).append(seek)
    for group in alike.values():
        if group[0].node == node and len(group) >= group[0].seats:
            matches.append(Match(spare_id, tuple(group[: group[0].seats])))
            seeks = [seek for seek in seeks if seek not in matches[-1].seeks]
            break
    tended = Waitlist(tuple(seeks), tuple(matches))
    return waitlist if tended == waitlist else tended


def announce(waitlist: Waitlist, room: str) -> Waitlist:
    matches = tuple(Match(m.room, m.seeks, m.ready or m.room == room) for m in waitlist.matches)
    return waitlist if matches == waitlist.matches else Waitlist(waitlist.seeks, matches)


def call_off(waitlist: Waitlist, room: str) -> Waitlist:
    return Waitlist(waitlist.seeks, tuple(m for m in waitlist.matches if m.room != room))
