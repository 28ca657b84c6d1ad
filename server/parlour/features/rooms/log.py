"""A room's log only grows. Its moves, less those taken back, make the room's saved game."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from parlour.features.rooms.clock import control_of
from parlour.features.rooms.room import Last, Room
from parlour.formats.saved_game import FORMAT, RecordedMove, SavedGame, upgraded_move
from parlour.games import Played
from parlour.games.registry import GAMES
from parlour.runtime.stored import Stored, pack, unpack

LoggedMove = tuple[int, str, str]
"""The seat, its move, and the move as others were told it."""


class Entry(Stored, frozen=True):
    """Keep the first `ply` moves, then add these."""

    ply: int
    moves: tuple[LoggedMove, ...]
    rules: int = 0
    """Given only in a room that has been upgraded."""
    left: tuple[int, ...] = ()
    """Each seat's time in the position before the move, for a takeback."""


def last_of(seat: int, played: Played[Any]) -> Last:
    return Last(seat, played.move, played.events, played.told.move, played.told.events)


def entry_between(old: Room, new: Room) -> bytes:
    """What a change adds to the log, if anything."""
    if new.rewinds != old.rewinds:
        return pack(Entry(new.ply, ()))
    if new.last and new.ply != old.ply:
        move = (new.last.seat, new.last.move, new.last.told_move)
        left = tuple([own.left for own in old.clock.seats]) if old.clock else ()
        return pack(Entry(old.ply, (move,), new.log_rules and new.rules, left))
    return b""


def moves_in(room: Room, log: Iterable[bytes]) -> list[LoggedMove]:
    moves: list[LoggedMove] = []
    for data in log:
        entry = unpack(data, Entry)
        rules = entry.rules or room.log_rules
        moves[entry.ply :] = (
            [_upgraded(room, rules, m) for m in entry.moves] if rules else entry.moves
        )
    return moves[: room.ply]  # A commit that Redis broke off may have left an entry too many.


def times_in(log: Iterable[bytes]) -> dict[int, tuple[int, ...]]:
    """By ply, each seat's time in that position. Moves of format 1 have none."""
    return {entry.ply: entry.left for entry in (unpack(data, Entry) for data in log) if entry.moves}


def _upgraded(room: Room, rules: int, logged: LoggedMove) -> LoggedMove:
    seat, move, told = logged
    new = upgraded_move(GAMES[room.game], rules, move)
    return seat, new, new if told == move else told


def keeps_secrets(room: Room) -> bool:
    return room.status != "over" and GAMES[room.game].has_secrets(room.state)


def saved_game_of(room: Room, moves: Iterable[LoggedMove], *, withheld: bool = False) -> SavedGame:
    return SavedGame(
        format=FORMAT,
        game=room.game,
        options=room.options,
        moves=[RecordedMove(seat, told if withheld else move) for seat, move, told in moves],
        rules=room.rules,
        seats=len(room.seats),
        seed=None if withheld else room.seed,
        withheld=withheld,
        players=tuple(seat.name if seat else "" for seat in room.seats),
        result=room.result,
        date=datetime.fromtimestamp((room.began or room.created) / 1000, UTC).date().isoformat(),
        clock=control_of(room.clock) if room.clock else None,
        began=room.began,
        ended=room.ended,
    )
