"""Who has a socket in a room. It is a record apart, so that the room is not rewritten."""

from collections.abc import Collection

from parlour.features.rooms.room import Room
from parlour.runtime.stored import Stored


class OnNode(Stored, frozen=True):
    """Those who have a socket on one node."""

    players: tuple[str, ...]
    watching: int


class Attendance(Stored, frozen=True):
    nodes: dict[str, OnNode] = {}
    away: dict[str, int] = {}
    """Since when each absent player has been gone."""

    def present(self) -> set[str]:
        return {player for there in self.nodes.values() for player in there.players}


NOBODY = Attendance()


def report(
    old: Attendance | None, room: Room, node: str, here: OnNode, living: Collection[str], now: int
) -> Attendance | None:
    """Note who is on this node, and forget nodes that have died. An empty room keeps nothing."""
    before = old or NOBODY
    nodes = {name: there for name, there in before.nodes.items() if name in living and name != node}
    if here.players or here.watching:
        nodes[node] = here
    if not nodes:
        return None
    present = Attendance(nodes).present()
    away = {
        seat.player: before.away.get(seat.player, now)
        for _, seat in room.taken()
        if seat.player not in present and not seat.bot
    }
    new = Attendance(nodes, away)
    return old if new == old else new


def claim_times(attendance: Attendance, room: Room, claim_after: int) -> list[int | None]:
    """When each absent seat counts as having left. Nobody need stay for a slow or paused game."""
    expected = room.status == "playing" and not room.paused
    if not expected or (room.clock and room.clock.per_move):
        return [None] * len(room.seats)
    return [
        None
        if seat.bot or seat.out or seat.player not in attendance.away
        # Someone who waited elsewhere for play to go on gets the whole time to come back.
        else max(attendance.away[seat.player], seat.moved or 0, room.resumed) + claim_after
        for _, seat in room.taken()
    ]
