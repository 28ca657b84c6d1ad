"""The seeks of one pool: those for the same game and clock, and all rated or all casual."""

from collections.abc import Collection, Container, Iterator, Sequence

from msgspec.structs import replace

from parlour.features.lobby.messages import Listing
from parlour.features.players.account import Account
from parlour.features.rooms.clock import Clock, control_of
from parlour.features.rooms.room import Seat, SeatRating
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import TimeControl, new_saved_game
from parlour.games import Chance
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

ID_START = 8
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
    pending: bool = False
    """It does not have its player's reservation yet, so it meets nobody."""

    def control(self) -> TimeControl | None:
        return control_of(self.clock) if self.clock else None

    def pool(self) -> str:
        return pool_id(self.game, self.control(), rated=self.rating is not None)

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

    def may_meet(self, other: "Seeker") -> bool:
        # A player can be here twice only if a failover has lost their reservation.
        is_blocked = self.has_blocked(other.player) or other.has_blocked(self.player)
        return not is_blocked and self.player != other.player


class Match(Stored, frozen=True):
    room: str
    seekers: tuple[Seeker, ...]
    """Those who have not yet been told."""
    announced: bool = False
    """The room is there, so they can be told."""
    is_listed: bool = False
    """One seeker takes the last seat of a listed room, instead of getting a new one."""
    host: str = ""
    """That room's."""


class Waitlist(Stored, frozen=True):
    seekers: tuple[Seeker, ...] = ()
    matches: tuple[Match, ...] = ()

    def matched(self) -> list[Seeker]:
        return [seeker for match in self.matches for seeker in match.seekers]

    def nodes(self) -> set[str]:
        return {one.node for one in (*self.seekers, *self.matched())}

    def reservations(self) -> set[tuple[str, str]]:
        """Each player who is spoken for here, with the ticket of the seek that is the cause."""
        hosts = {(m.host, one.ticket) for m in self.matches if m.host for one in m.seekers}
        return hosts | {(one.player, one.ticket) for one in (*self.seekers, *self.matched())}


EMPTY = Waitlist()


def pool_id(game: str, clock: TimeControl | None, *, rated: bool) -> str:
    time = clock and (f"{clock.days}d" if clock.days else f"{clock.initial}+{clock.increment}")
    return f"{game}-{time or 'untimed'}-{'rated' if rated else 'casual'}"


def _next(old: Waitlist, seekers: Sequence[Seeker], matches: Sequence[Match]) -> Waitlist | None:
    """An empty one is deleted, and an unchanged one is not written."""
    new = Waitlist(tuple(seekers), tuple(matches))
    return None if new == EMPTY else old if new == old else new


def enter(waitlist: Waitlist, seeker: Seeker) -> Waitlist:
    return replace(waitlist, seekers=(*waitlist.seekers, replace(seeker, pending=True)))


def confirm(waitlist: Waitlist, ticket: str, avoids: tuple[str, ...]) -> Waitlist | None:
    """A seek that has been withdrawn meanwhile stays so."""
    seekers = [
        replace(one, pending=False, avoids=avoids) if one.ticket == ticket else one
        for one in waitlist.seekers
    ]
    return _next(waitlist, seekers, waitlist.matches)


def withdraw(waitlist: Waitlist, ticket: str) -> Waitlist | None:
    """To make way for a newer seek of the same player."""
    if any(one.ticket == ticket for one in waitlist.matched()):
        raise Refusal("not_allowed", "You have just been paired.")
    others = [one for one in waitlist.seekers if one.ticket != ticket]
    return _next(waitlist, others, waitlist.matches)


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
    spare_id: str,
    now: int,
) -> Waitlist | None:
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
    if match := _among([one for one in seekers if not one.pending], node, spare_id, now):
        matches.append(match)
        seekers = [seeker for seeker in seekers if seeker not in match.seekers]
    return _next(waitlist, seekers, matches)


def _among(seekers: Sequence[Seeker], node: str, room_id: str, now: int) -> Match | None:
    for at, first in enumerate(seekers):
        if len(table := _compatible(_by_nearness(seekers[at:], now))) == first.seats:
            return Match(room_id, table) if first.node == node else None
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
        if all(map(one.may_meet, table)):
            table.append(one)
            if len(table) == one.seats:
                break
    return tuple(table)


def free_rooms(listed: Sequence[Listing]) -> dict[str, list[Listing]]:
    """By pool and oldest first, those that quick pairing could have made, with one seat left."""
    timed = (room for room in listed if room.clock and room.clock.initial)
    busy = {player for room in timed if room.status == "playing" for player in room.player_ids}
    free: dict[str, list[Listing]] = {}
    for room in reversed(listed):
        is_special = room.custom or room.from_record or room.from_position or room.bot_accounts
        if room.players.count(None) == 1 and not is_special and _host(room) not in busy:
            free.setdefault(pool_id(room.game, room.clock, rated=room.rated), []).append(room)
    return free


def _host(room: Listing) -> str:
    return room.player_ids[room.host] or ""


def listed_matches(
    waitlist: Waitlist, node: str, rooms: Sequence[Listing], now: int
) -> Iterator[Match]:
    """For each of the pool's free rooms, the first of this node's seekers whom it suits."""
    own = [one for one in waitlist.seekers if one.node == node and not one.pending]
    for room in rooms:
        if seeker := next((one for one in own if _suits(room, one, now)), None):
            yield Match(room.room, (seeker,), is_listed=True, host=_host(room))


def _suits(room: Listing, seeker: Seeker, now: int) -> bool:
    return (
        len(room.players) == seeker.seats
        and seeker.player not in room.player_ids
        and room.room not in seeker.refused_by
        and all(seeker.accepts(one.rating, now) for one in room.ratings if one)
        and not any(map(seeker.has_blocked, filter(None, room.player_ids)))
    )


def begin(waitlist: Waitlist, match: Match) -> Waitlist:
    seekers = tuple(one for one in waitlist.seekers if one not in match.seekers)
    return Waitlist(seekers, (*waitlist.matches, match))


def plan_for(match: Match) -> RoomPlan:
    wish = match.seekers[0]
    seats = Chance(match.room).shuffled([one.seat() for one in match.seekers])
    saved = new_saved_game(wish.game, {}, wish.seats, "")
    return RoomPlan(saved, tuple(seats), 0, wish.control(), rated=wish.rating is not None)


def announce(waitlist: Waitlist, room: str) -> Waitlist:
    matches = tuple(replace(m, announced=True) if m.room == room else m for m in waitlist.matches)
    return waitlist if matches == waitlist.matches else replace(waitlist, matches=matches)


def call_off(waitlist: Waitlist, room: str) -> Waitlist | None:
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
    return _next(waitlist, (*back, *waitlist.seekers), matches)
