"""Who has a socket in a room. It is a record apart, so that the room is not rewritten."""

from collections.abc import Collection

from parlour.features.rooms.clock import DAY
from parlour.features.rooms.play import seats_to_move
from parlour.features.rooms.room import Room, Seat
from parlour.runtime.stored import Stored

RESUME_WITHIN = 7 * DAY
"""How long an offer to resume a paused game must stand before a claim."""
SHORT_GAP = 10_000
"""A reload doesn't make someone start their wait for an absent opponent again."""


class OnNode(Stored, frozen=True):
    """Those who have a socket on one node."""

    players: tuple[str, ...]
    watching: int


class Attendance(Stored, frozen=True):
    nodes: dict[str, OnNode] = {}
    away: dict[str, int] = {}
    """Since when each absent player has been gone."""
    arrived: dict[str, int] = {}
    """Since when each player has been here, apart from gaps of up to SHORT_GAP."""

    def present(self) -> set[str]:
        return {player for there in self.nodes.values() for player in there.players}


NOBODY = Attendance()


def report(
    old: Attendance | None, room: Room, node: str, here: OnNode, living: Collection[str], now: int
) -> Attendance | None:
    """Note who is on this node, and forget nodes that have died."""
    before = old or NOBODY
    nodes = {name: there for name, there in before.nodes.items() if name in living and name != node}
    if here.players or here.watching:
        nodes[node] = here
    if not nodes and room.status == "over":
        return None
    present = Attendance(nodes).present()
    away = {
        seat.player: before.away.get(seat.player, now)
        for _, seat in room.taken()
        if seat.player not in present and seat.is_person()
    }
    # Nobody saw the players of a dead node leave, so they may have been gone for long.
    known = {p for name, there in before.nodes.items() if name in living for p in there.players}
    arrived = dict.fromkeys(present, now)
    for player, time in before.arrived.items():
        left = now if player in known else before.away.get(player)
        if left is not None and (player in away or (player in present and now - left <= SHORT_GAP)):
            arrived[player] = time
    new = Attendance(nodes, away, arrived)
    return old if new == old else new


def claim_times(
    attendance: Attendance, room: Room, claimant: str, claim_after: int
) -> list[int | None]:
    """For each seat, the time from which `claimant` may claim against it, if there is one."""
    plays = room.status == "playing" and set(room.seats_of(claimant)) & set(room.still_in())
    if not plays or claimant not in attendance.present():
        return [None] * len(room.seats)
    # A racer who has finished has no reason to stay.
    needed = seats_to_move(room, room.state) if room.is_race() else room.still_in()

    def time_for(at: int, seat: Seat) -> int | None:
        if seat.bot or at not in needed or seat.player not in attendance.away:
            return None
        if room.paused:
            offer = room.offer("resume")
            if offer and at not in offer.seats and set(room.seats_of(claimant)) & set(offer.seats):
                # An offer of version 1.0 has no time, and was made under no such rule.
                return None if offer.since is None else offer.since + RESUME_WITHIN
            return None
        if room.clock and room.clock.per_move:
            return None
        # Only absence counts that the claimant was here for, while play was going on.
        gone = max(attendance.away[seat.player], seat.moved or 0)
        return max(gone, attendance.arrived.get(claimant, 0), room.resumed) + claim_after

    return [time_for(at, seat) for at, seat in room.taken()]
