"""Who is at a room and what they have said: a record apart, so that the room is not rewritten."""

from collections.abc import Collection

from msgspec.structs import replace

from parlour.features.rooms.room import Room
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

KEPT_LINES = 40
"""Of the players, and as many of the spectators, who could otherwise crowd them out."""


class Attendance(Stored, frozen=True):
    """Those who have a socket on one node."""

    players: tuple[str, ...]
    watching: int


class Line(Stored, frozen=True):
    number: int
    player: str
    name: str
    text: str
    seated: bool


class Lounge(Stored, frozen=True):
    nodes: dict[str, Attendance] = {}
    away: dict[str, int] = {}
    """Since when each absent player has been gone."""
    lines: tuple[Line, ...] = ()


def attend(
    lounge: Lounge, room: Room, node: str, here: Attendance, living: Collection[str], now: int
) -> Lounge:
    """Note who is on this node, and forget nodes whose lease has run out."""
    nodes = {name: there for name, there in lounge.nodes.items() if name in living and name != node}
    if here.players or here.watching:
        nodes[node] = here
    present = {player for there in nodes.values() for player in there.players}
    away = {
        seat.player: lounge.away.get(seat.player, now)
        for _, seat in room.taken()
        if seat.player not in present and not seat.bot
    }
    unchanged = nodes == lounge.nodes and away == lounge.away
    return lounge if unchanged else Lounge(nodes, away, lounge.lines)


def claim_times(lounge: Lounge, room: Room, claim_after: int) -> list[int | None]:
    """When each absent seat counts as having left. Nobody need stay for a slow or paused game."""
    expected = room.status == "playing" and not room.paused
    if not expected or (room.clock and room.clock.per_move):
        return [None] * len(room.seats)
    return [
        None
        if seat.bot or seat.out or seat.player not in lounge.away
        # Someone who waited elsewhere for play to go on gets the whole time to come back.
        else max(lounge.away[seat.player], seat.moved or 0, room.resumed) + claim_after
        for _, seat in room.taken()
    ]


def say(lounge: Lounge, room: Room, player: str, name: str, text: str) -> Lounge:
    if room.chat_off:
        raise Refusal("not_allowed", "The host has turned chat off.")
    names = [seat.name for _, seat in room.taken() if seat.player == player]
    number = lounge.lines[-1].number + 1 if lounge.lines else 1
    line = Line(number, player, names[0] if names else name, text, seated=bool(names))
    alike = [old for old in lounge.lines if old.seated == line.seated]
    dropped = alike[0] if len(alike) >= KEPT_LINES else None
    return replace(lounge, lines=(*(old for old in lounge.lines if old is not dropped), line))


def hears_spectators(room: Room, player: str) -> bool:
    return room.status == "over" or not room.seats_of(player)
