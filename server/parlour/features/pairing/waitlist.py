"""All seeks are in one record, so nobody can be paired twice."""

from collections.abc import Collection, Container

from msgspec.structs import replace

from parlour.features.rooms.clock import Clock, control_of
from parlour.features.rooms.room import Seat
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import new_saved_game
from parlour.games import Chance
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

MAX_SEEKS = 500


class Seeker(Stored, frozen=True):
    ticket: str
    """Names this one seek of one socket."""
    node: str
    player: str
    name: str
    game: str
    clock: Clock | None
    seats: int


class Match(Stored, frozen=True):
    room: str
    seekers: tuple[Seeker, ...]
    """Those who have not yet been told."""
    announced: bool = False
    """The room is there, so they can be told."""


class Waitlist(Stored, frozen=True):
    seekers: tuple[Seeker, ...] = ()
    matches: tuple[Match, ...] = ()

    def matched(self) -> list[Seeker]:
        return [seeker for match in self.matches for seeker in match.seekers]


def enter(waitlist: Waitlist, seeker: Seeker) -> Waitlist:
    """A player has one seek: a new one replaces the old."""
    if any(old.player == seeker.player for old in waitlist.matched()):
        raise Refusal("not_allowed", "You have just been paired.")
    others = tuple(old for old in waitlist.seekers if old.player != seeker.player)
    if len(others) >= MAX_SEEKS:
        raise Refusal("limit_reached", "Too many people are waiting. Try again shortly.")
    return replace(waitlist, seekers=(*others, seeker))


def update(
    waitlist: Waitlist, node: str, tickets: Container[str], living: Collection[str], spare_id: str
) -> Waitlist:
    """One node's upkeep: drop those who have left or been told, and make at most one match.

    Only the node of the seeker who has waited longest makes a match, since only it knows that
    they are still there.
    """

    def waits(seeker: Seeker) -> bool:
        return seeker.ticket in tickets if seeker.node == node else seeker.node in living

    seekers = list(filter(waits, waitlist.seekers))
    matches = [
        replace(match, seekers=tuple(filter(waits, match.seekers))) if match.announced else match
        for match in waitlist.matches
        # Until its room is there, a match keeps its players from being paired again.
        if any(waits(one) if match.announced else one.node in living for one in match.seekers)
    ]
    alike: dict[tuple[str, Clock | None], list[Seeker]] = {}
    for seeker in seekers:
        alike.setdefault((seeker.game, seeker.clock), []).append(seeker)
    for group in alike.values():
        if group[0].node == node and len(group) >= group[0].seats:
            matches.append(Match(spare_id, tuple(group[: group[0].seats])))
            seekers = [seeker for seeker in seekers if seeker not in matches[-1].seekers]
            break
    updated = replace(waitlist, seekers=tuple(seekers), matches=tuple(matches))
    return waitlist if updated == waitlist else updated


def plan_for(match: Match) -> RoomPlan:
    wish = match.seekers[0]
    seats = Chance(match.room).shuffled([Seat(one.player, one.name) for one in match.seekers])
    control = control_of(wish.clock) if wish.clock else None
    return RoomPlan(new_saved_game(wish.game, {}, wish.seats, ""), tuple(seats), 0, control)


def announce(waitlist: Waitlist, room: str) -> Waitlist:
    matches = tuple(replace(m, announced=True) if m.room == room else m for m in waitlist.matches)
    return waitlist if matches == waitlist.matches else replace(waitlist, matches=matches)


def call_off(waitlist: Waitlist, room: str) -> Waitlist:
    matches = tuple(match for match in waitlist.matches if match.room != room)
    return waitlist if matches == waitlist.matches else replace(waitlist, matches=matches)
