"""Four in a Row, as a plug-in for Parlour."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from parlour.games import Game, IllegalMove, Outcome, Played

ROWS = 6
DISCS = "xo"


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    columns: Annotated[int, Meta(ge=4, le=9, title="Columns")] = 7


class State(Struct, frozen=True):
    columns: tuple[str, ...]
    """The discs in each column, from the bottom up."""
    turn: int = 0
    line: tuple[tuple[int, int], ...] = ()
    """The column and height of each winning disc."""


class View(Struct, frozen=True):
    board: list[str]
    """A string for each row, from the top down."""
    line: tuple[tuple[int, int], ...]


def winning_line(columns: tuple[str, ...], x: int) -> tuple[tuple[int, int], ...]:
    """Four alike through the top disc of column x, if there are any."""
    y = len(columns[x]) - 1
    alike = {
        (a, b)
        for a, column in enumerate(columns)
        for b, disc in enumerate(column)
        if disc == columns[x][y]
    }
    for right, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        for first in range(-3, 1):
            line = tuple((x + n * right, y + n * up) for n in range(first, first + 4))
            if alike.issuperset(line):
                return line
    return ()


class FourInARow(Game[Options, State, View]):
    id = "four-in-a-row"
    name = "Four in a Row"
    description = "Drop your discs, and be the first to line up four."
    seats = (2, 2)
    options_type = Options
    state_type = State
    view_type = View
    web_folder = Path(__file__).parent / "web"
    web_picture = "picture.svg"
    locales_folder = Path(__file__).parent / "locales"

    def setup(self, options: Options, seats: int, seed: str) -> State:
        return State(("",) * options.columns)

    def to_move(self, state: State) -> list[int]:
        return [] if self.outcome(state) else [state.turn]

    def legal(self, state: State, seat: int) -> list[str]:
        return [str(x + 1) for x, column in enumerate(state.columns) if len(column) < ROWS]

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        if move not in self.legal(state, seat):
            raise IllegalMove(
                "Choose a column with room in it, from 1 to {last}.", last=len(state.columns)
            )
        x = int(move) - 1
        columns = (*state.columns[:x], state.columns[x] + DISCS[seat], *state.columns[x + 1 :])
        return Played(State(columns, 1 - seat, winning_line(columns, x)), move)

    def view(self, state: State, seat: int | None) -> View:
        columns = [column.ljust(ROWS, ".") for column in state.columns]
        rows = ["".join(column[y] for column in columns) for y in reversed(range(ROWS))]
        return View(rows, state.line)

    def outcome(self, state: State) -> Outcome | None:
        if state.line:
            return Outcome.by_score([int(seat != state.turn) for seat in (0, 1)])
        return None if self.legal(state, state.turn) else Outcome.by_score([0, 0])

    def has_secrets(self, state: State) -> bool:
        return False
