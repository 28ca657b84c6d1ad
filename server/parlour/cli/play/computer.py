"""The computer's seats in a game with no server. A record knows them by their name."""

import secrets
import time

from msgspec.structs import replace

from parlour.bots.choose import choose_move, pause
from parlour.cli.play.arguments import Wanted
from parlour.cli.play.sitting import Sitting
from parlour.formats.saved_game import SavedGame, count_seats
from parlour.games.additions import has_own_boards

THINKING_SECONDS = 5
"""What a room without a clock allows."""


def _name(level: int) -> str:
    return f"Computer {level}"


def computer_seats(record: SavedGame, level: int) -> list[int]:
    return [at for at, name in enumerate(record.players) if level and name == _name(level)]


def is_against(record: SavedGame, wanted: Wanted) -> bool:
    computers = computer_seats(record, wanted.flags.computer)
    people = len(record.players) - len(computers)
    named = people == len(wanted.names) if wanted.names else people > 0
    return bool(computers) and named and wanted.flags.seat not in computers


def with_computers(record: SavedGame, wanted: Wanted, first: int | None) -> SavedGame:
    """The people sit in a row, from `first` unless a flag says otherwise."""
    flags, count = wanted.flags, count_seats(wanted.game, record.seats)
    start = secrets.randbelow(count) if flags.random_seat else flags.seat
    start = (first or 0) if start is None else start
    people = {(start + at) % count for at in range(len(wanted.names) or 1)}
    name = _name(flags.computer)
    known = {at: each for at, each in enumerate(record.players) if each != name}
    players = tuple(known.get(at, "") if at in people else name for at in range(count))
    return replace(record, players=players)


class Computer:
    def __init__(self, sitting: Sitting, level: int) -> None:
        self._sitting = sitting
        self.level = level
        self.start_racing()

    def start_racing(self) -> None:
        self._raced_until = time.monotonic()

    def _seats_to_move(self) -> list[int]:
        sitting = self._sitting
        return [seat for seat in sitting.game.to_move(sitting.state) if seat in sitting.computers]

    def move(self) -> bool:
        """One move for each of its seats that has one. False if none has."""
        sitting, seats = self._sitting, self._seats_to_move()
        for seat in seats:
            if seat in self._seats_to_move():
                limits = (self.level, THINKING_SECONDS, secrets.token_hex(16))
                sitting.play(seat, choose_move(sitting.game.id, sitting.state, seat, *limits))
        return bool(seats)

    def catch_up(self) -> bool:
        """In a race, makes the moves that its pace has earned since the last call."""
        game, now, moved = self._sitting.game, time.monotonic(), False
        if has_own_boards(game) and self._sitting.computers:
            pace = pause(game.id, self.level)
            while self._raced_until + pace <= now and self.move():
                self._raced_until += pace
                moved = True
        return moved
