"""All seeks are in one record, so nobody can be paired twice."""

from collections.abc import Collection, Container, Sequence

from msgspec.structs import replace

from parlour.features.lobby.messages import Listing
from parlour.features.players.account import Account
from parlour.features.rooms.clock import Clock, control_of
from parlour.features.rooms.room import Seat, SeatRating
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import new_saved_game
from parlour.games import Chance
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

ID_START = 8
MAX_SEEKS = 500
REMEMBERED_REFUSALS = 50
FIRST_GAP, WIDER_EACH_SECOND = 150, 30


class Seeker(Stored, frozen=True):
    ticket: str
    """Names this one seek of one socket."""
    node: str
    player: str
    name: str
    game: str
    clock: Clock | None
    seats: int
    neighbours: int = 0
    """How many were seeking from their address already. The lobby shows the fewest first."""
    refused_by: tuple[str, ...] = ()
    """Listed rooms whose seat turned out not to be free."""
    member: str = ""
    avoids: tuple[str, ...] = ()
    """The start of each id that they have blocked. Whole ones would make the record large."""
    rating: SeatRating | None = None
    """Only a rated seek has one."""
    since: int = 0
    """When a rated seek began."""

    def gap_to(self, rating: float) -> float:
        return abs(self.rating.rating - rating) if self.rating else 0

    def accepts(self, rating: float, now: int) -> bool:
        """The longer they have waited, the wider the gap may be."""
        return (
            self.gap_to(rating) <= FIRST_GAP + WIDER_EACH_SECOND * max(0, now - self.since) / 1000
        )

    def seat(self) -> Seat:
        return Seat(self.player, self.name, member=self.member, rating=self.rating)

    def has_blocked(self, player: str) -> bool:
        return player[:ID_START] in self.avoids


class Match(Stored, frozen=True):
    room: str
    seekers: tuple[Seeker, ...]
    """Those who have not yet been told."""
    announced: bool = False
    """The room is there, so they can be told."""
    is_listed: bool = False
    """One seeker takes the last seat of a listed room, instead of getting a new one."""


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


def avoided_by(account: Account) -> tuple[str, ...]:
    return tuple(one.player[:ID_START] for one in account.member.blocked) if account.member else ()


def avoid(waitlist: Waitlist, player: str, avoids: tuple[str, ...]) -> Waitlist:
    seekers = tuple(
        replace(n, avoids=avoids) if n.player == player else n for n in waitlist.seekers
    )
    return waitlist if seekers == waitlist.seekers else replace(waitlist, seekers=seekers)


def update(
    waitlist: Waitlist,
    node: str,
    tickets: Container[str],
    living: Collection[str],
    listed: Sequence[Listing],
    spare_id: str,
    now: int,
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
    free = _free_rooms(listed, seekers, matches)
    if match := _among(seekers, node, spare_id, now) or _in_a_listed_room(seekers, node, free, now):
        matches.append(match)
        seekers = [seeker for seeker in seekers if seeker not in match.seekers]
    updated = replace(waitlist, seekers=tuple(seekers), matches=tuple(matches))
    return waitlist if updated == waitlist else updated


def _free_rooms(
    listed: Sequence[Listing], seekers: Sequence[Seeker], matches: Sequence[Match]
) -> list[Listing]:
    """Those whose host is not about to play another game. The oldest is first."""
    taken = {match.room for match in matches}
    matched = [one for match in matches for one in match.seekers]
    busy: set[str | None] = {one.player for one in (*seekers, *matched)}
    for room in listed:
        if room.room in taken or (room.status == "playing" and room.clock and room.clock.initial):
            busy.update(room.player_ids)
    return [room for room in reversed(listed) if room.player_ids[room.host] not in busy]


def _among(seekers: Sequence[Seeker], node: str, room_id: str, now: int) -> Match | None:
    alike: dict[tuple[str, Clock | None, bool], list[Seeker]] = {}
    for seeker in seekers:
        alike.setdefault((seeker.game, seeker.clock, not seeker.rating), []).append(seeker)
    for group in alike.values():
        for at, first in enumerate(group):
            if len(table := _compatible(_by_nearness(group[at:], now))) == first.seats:
                if first.node == node:
                    return Match(room_id, table)
                break
    return None


def _by_nearness(group: Sequence[Seeker], now: int) -> Sequence[Seeker]:
    """The first, and those whose rating they accept, nearest first."""
    first = group[0]
    if first.rating is None:
        return group
    ratings = {one.ticket: one.rating.rating for one in group if one.rating}
    near = [one for one in group if first.accepts(ratings[one.ticket], now)]
    return sorted(near, key=lambda one: first.gap_to(ratings[one.ticket]))


def _compatible(group: Sequence[Seeker]) -> tuple[Seeker, ...]:
    """The first, and the next who fit at their table, up to a full one."""
    table: list[Seeker] = []
    for one in group:
        if not any(one.has_blocked(n.player) or n.has_blocked(one.player) for n in table):
            table.append(one)
            if len(table) == one.seats:
                break
    return tuple(table)


def _in_a_listed_room(
    seekers: Sequence[Seeker], node: str, rooms: Sequence[Listing], now: int
) -> Match | None:
    """Only a room that quick pairing could have made itself."""
    plain = [
        room
        for room in rooms
        if room.players.count(None) == 1
        and not (room.custom or room.from_record or room.from_position or room.bot_accounts)
    ]
    for seeker in (seeker for seeker in seekers if seeker.node == node):
        wish = (seeker.game, control_of(seeker.clock) if seeker.clock else None, seeker.seats)
        for room in plain:
            is_open = seeker.player not in room.player_ids and room.room not in seeker.refused_by
            fits = is_open and (room.game, room.clock, len(room.players)) == wish
            fits = fits and _suits_rating(room, seeker, now)
            if fits and not any(map(seeker.has_blocked, filter(None, room.player_ids))):
                return Match(room.room, (seeker,), is_listed=True)
    return None


def _suits_rating(room: Listing, seeker: Seeker, now: int) -> bool:
    are_near = all(seeker.accepts(one.rating, now) for one in room.ratings if one)
    return room.rated == (seeker.rating is not None) and are_near


def plan_for(match: Match) -> RoomPlan:
    wish = match.seekers[0]
    seats = Chance(match.room).shuffled([one.seat() for one in match.seekers])
    control = control_of(wish.clock) if wish.clock else None
    saved = new_saved_game(wish.game, {}, wish.seats, "")
    return RoomPlan(saved, tuple(seats), 0, control, rated=wish.rating is not None)


def announce(waitlist: Waitlist, room: str) -> Waitlist:
    matches = tuple(replace(m, announced=True) if m.room == room else m for m in waitlist.matches)
    return waitlist if matches == waitlist.matches else replace(waitlist, matches=matches)


def call_off(waitlist: Waitlist, room: str) -> Waitlist:
    """Someone whom a listed room has refused goes on waiting, at the head of the queue."""
    match = next((match for match in waitlist.matches if match.room == room), None)
    if match is None or match.announced:
        return waitlist
    back = [
        replace(one, refused_by=(*one.refused_by[-REMEMBERED_REFUSALS:], room))
        for one in match.seekers
        if match.is_listed
    ]
    matches = tuple(other for other in waitlist.matches if other is not match)
    return replace(waitlist, seekers=(*back, *waitlist.seekers), matches=matches)
