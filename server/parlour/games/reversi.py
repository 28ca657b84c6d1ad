"""Reversi, by the Othello rules. A set of squares is an integer: bit 0 is a1, 7 is h1, 63 is h8."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from parlour.games.game import BadOptions, Game, IllegalMove, NoOptions, Outcome, Played
from parlour.games.positions import BoardPosition, PositionOptions, position_in
from parlour.games.states import Strict

SQUARES = tuple(column + row for row in "12345678" for column in "abcdefgh")
BIT = {name: 1 << square for square, name in enumerate(SQUARES)}
BOARD = 2**64 - 1
INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
LINES = ((1, INNER_COLUMNS), (8, BOARD), (7, INNER_COLUMNS), (9, INNER_COLUMNS))
"""The step along each line, and where a run may lie without wrapping round the board's edge."""

Ending = Literal["full", "wipe_out", "blocked"]


class Options(PositionOptions, frozen=True):
    position: BoardPosition | UnsetType | None = UNSET


class State(Strict, frozen=True, array_like=True, gc=False):
    discs: tuple[int, int]
    """Black's squares and white's."""
    turn: int | None
    """None once neither seat can move."""


class View(Struct, frozen=True, gc=False):
    board: tuple[str, ...]


class Flip(Struct, frozen=True, tag="flip", gc=False):
    runs: list[tuple[str, ...]]
    """The turned discs in each direction, from the new disc outwards."""


class Pass(Struct, frozen=True, tag="pass", gc=False):
    seat: int


class End(Struct, frozen=True, tag="end", gc=False):
    ending: Ending


Event = Flip | Pass | End


def _rays(square: int) -> Iterator[tuple[str, ...]]:
    """The lines that lead away from a square and are long enough to enclose a disc."""
    y, x = divmod(square, 8)
    for dx, dy in ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)):
        steps = [(x + dx * n, y + dy * n) for n in range(1, 8)]
        ray = tuple(SQUARES[8 * j + i] for i, j in steps if 0 <= i < 8 and 0 <= j < 8)
        if len(ray) >= 2:
            yield ray


RAYS = {
    name: tuple((ray, tuple(BIT[step] for step in ray)) for ray in _rays(square))
    for square, name in enumerate(SQUARES)
}


def landings(own: int, rival: int) -> Iterator[int]:
    """Sets of squares where `own` may move, found lazily, since one is often enough."""
    empty = BOARD ^ own ^ rival
    for step, lane in LINES:
        runs = rival & lane
        up, down = own << step & runs, own >> step & runs
        while up or down:
            up <<= step
            down >>= step
            if found := (up | down) & empty:
                yield found
            up &= runs
            down &= runs


def enclosed(own: int, rival: int, square: str) -> tuple[int, list[tuple[str, ...]]]:
    """The discs that a move would turn: as a set of squares, and as runs."""
    turned, runs = 0, []
    for names, bits in RAYS[square]:
        if not rival & bits[0]:
            continue
        run = 0
        for bit in bits:
            if not rival & bit:
                if own & bit:
                    turned |= run
                    runs.append(names[: run.bit_count()])
                break
            run |= bit
    return turned, runs


def find_ending(own: int, rival: int) -> Ending:
    if not rival:
        return "wipe_out"
    return "full" if own | rival == BOARD else "blocked"


def state_at(start: BoardPosition) -> State:
    """A seat that has no move passes here too. Raises BadOptions."""
    marks = "".join(start.board)
    if [len(row) for row in start.board] != [8] * 8 or marks.strip("xo."):
        raise BadOptions("A board has 8 rows of 8 squares, each written as x, o or a dot.")
    black, white = (
        sum(1 << square for square, mark in enumerate(marks) if mark == disc) for disc in "xo"
    )
    discs = (black, white)
    for seat in (start.turn, 1 - start.turn):
        if any(landings(discs[seat], discs[1 - seat])):
            return State(discs, seat)
    raise BadOptions("The game is already over in that position: neither side can move.")


class Reversi(Game[Options, State, View]):
    id = "reversi"
    name = "Reversi"
    seats = (2, 2)
    options_type = Options
    state_type = State
    view_type = View
    event_type = Event

    def setup(self, options: NoOptions, seats: int, seed: str) -> State:
        if start := position_in(options):
            return state_at(start)
        return State((BIT["d5"] | BIT["e4"], BIT["d4"] | BIT["e5"]), 0)

    def to_move(self, state: State) -> Sequence[int]:
        return () if state.turn is None else (state.turn,)

    def legal(self, state: State, seat: int) -> Sequence[str]:
        squares = 0
        for found in landings(state.discs[seat], state.discs[1 - seat]):
            squares |= found
        return [name for name, bit in BIT.items() if squares & bit]

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        own, rival = state.discs[seat], state.discs[1 - seat]
        if move not in BIT:
            raise IllegalMove("Choose a square, from a1 to h8.")
        if (own | rival) & BIT[move]:
            raise IllegalMove("There is already a disc on {square}.", square=move)
        turned, runs = enclosed(own, rival, move)
        if not turned:
            raise IllegalMove("A disc on {square} would turn nothing.", square=move)
        own |= turned | BIT[move]
        rival ^= turned

        events: list[Event] = [Flip(runs)]
        turn: int | None
        if any(landings(rival, own)):
            turn = 1 - seat
        elif any(landings(own, rival)):
            turn = seat
            events.append(Pass(1 - seat))
        else:
            turn = None
            events.append(End(find_ending(own, rival)))
        return Played(State((rival, own) if seat else (own, rival), turn), move, events)

    def view(self, state: State, seat: int | None) -> View:
        black, white = state.discs
        marks = "".join(["x" if black & b else "o" if white & b else "." for b in BIT.values()])
        return View(tuple(marks[start : start + 8] for start in range(0, 64, 8)))

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.by_score(self.scores(state)) if state.turn is None else None

    def has_secrets(self, state: State) -> bool:
        return False

    def scores(self, state: State) -> Sequence[int]:
        return [discs.bit_count() for discs in state.discs]
