"""Dudeney's Nine Almonds: jump until one almond is left, on the middle square."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise, product

from msgspec import Struct

from parlour.games.game import Game, Hint, IllegalMove, NoOptions, Outcome, Played
from parlour.games.grid import read_square, rows_of, square_names
from parlour.games.states import Strict
from parlour.games.trail import Trail
from parlour.phrase import phrase

SIZE = 5
FEWEST_MOVES = 4
NAMES = square_names(SIZE)
START = sum(1 << (row * SIZE + column) for row, column in product((1, 2, 3), repeat=2))
SOLVED = 1 << NAMES.index("c3")
LANDINGS = tuple(
    tuple(
        (row + up) * SIZE + column + right
        for up, right in product((-2, 0, 2), repeat=2)
        if (up or right) and 0 <= row + up < SIZE and 0 <= column + right < SIZE
    )
    for row, column in product(range(SIZE), repeat=2)
)

Chain = tuple[int, ...]
"""The squares that one almond visits."""


class State(Strict, frozen=True, array_like=True):
    almonds: int
    """One bit for each square, from a1."""
    trail: Trail[Chain]


class View(Struct, frozen=True):
    board: list[str]
    moves: int
    stuck: bool
    can_undo: bool
    can_redo: bool


class Jumps(Struct, frozen=True, tag="jumps"):
    path: list[str]
    taken: list[str]
    undone: bool
    """The almond went back along `path`, and those `taken` returned."""


def between(start: int, end: int) -> int:
    return (start + end) // 2


def toggle(almonds: int, chain: Chain) -> int:
    """Make a chain's jumps, or unmake them."""
    for start, end in pairwise(chain):
        almonds ^= 1 << start | 1 << between(start, end) | 1 << end
    return almonds


def chains(almonds: int) -> Iterator[tuple[Chain, int]]:
    """Every move, with the position that it leaves."""

    def extend(chain: Chain, almonds: int) -> Iterator[tuple[Chain, int]]:
        start = chain[-1]
        for end in LANDINGS[start]:
            if almonds >> between(start, end) & 1 and not almonds >> end & 1:
                longer = (*chain, end), toggle(almonds, (start, end))
                yield longer
                yield from extend(*longer)

    for square in range(SIZE * SIZE):
        if almonds >> square & 1:
            yield from extend((square,), almonds)


def spell(chain: Chain) -> str:
    return "-".join(NAMES[square] for square in chain)


def read_chain(almonds: int, move: str) -> Chain:
    if "-" not in move:
        raise IllegalMove("Name an almond's square and each square that it lands on, as in c3-c5.")
    chain = tuple(read_square(name.strip(), SIZE) for name in move.split("-"))
    if not almonds >> chain[0] & 1:
        raise IllegalMove("There is no almond on {square}.", square=NAMES[chain[0]])
    for start, end in pairwise(chain):
        if end not in LANDINGS[start]:
            raise IllegalMove(
                "{move} is not a jump: an almond goes two squares in a line.",
                move=spell((start, end)),
            )
        if not almonds >> between(start, end) & 1:
            raise IllegalMove(
                "There is no almond on {square} to jump over.", square=NAMES[between(start, end)]
            )
        if almonds >> end & 1:
            raise IllegalMove("There is already an almond on {square}.", square=NAMES[end])
        almonds = toggle(almonds, (start, end))
    return chain


@cache
def shortest_solution(almonds: int) -> tuple[Chain, ...] | None:
    """Exhaustive, and bounded by the puzzle itself: only 5,792 positions can be reached."""
    if almonds == SOLVED:
        return ()
    solutions = (
        (chain, *rest)
        for chain, after in chains(almonds)
        if (rest := shortest_solution(after)) is not None
    )
    return min(solutions, key=len, default=None)


class NineAlmonds(Game[NoOptions, State, View]):
    id = "nine-almonds"
    name = "Nine Almonds"
    seats = (1, 1)
    state_type = State
    view_type = View
    own_boards = True
    event_type = Jumps

    def setup(self, options: NoOptions, seats: int, seed: str) -> State:
        return State(START, Trail())

    def to_move(self, state: State) -> Sequence[int]:
        return () if state.almonds == SOLVED else (0,)

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return [*(spell(chain) for chain, _ in chains(state.almonds)), *state.trail.moves()]

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        if move == "undo":
            trail, chain = state.trail.undo()
        elif move == "redo":
            trail, chain = state.trail.redo()
        else:
            chain = read_chain(state.almonds, move)
            trail, move = state.trail.then(chain), spell(chain)
        path = [NAMES[square] for square in chain]
        taken = [NAMES[between(*jump)] for jump in pairwise(chain)]
        after = State(toggle(state.almonds, chain), trail)
        return Played(after, move, [Jumps(path, taken, undone=move == "undo")])

    def view(self, state: State, seat: int | None) -> View:
        squares = [".x"[state.almonds >> square & 1] for square in range(SIZE * SIZE)]
        unsolved = state.almonds != SOLVED
        return View(
            board=["".join(row) for row in rows_of(squares, SIZE)],
            moves=len(state.trail.done),
            stuck=unsolved and not any(chains(state.almonds)),
            can_undo=unsolved and bool(state.trail.done),
            can_redo=bool(state.trail.undone),
        )

    def outcome(self, state: State) -> Outcome | None:
        return Outcome((0,), (len(state.trail.done),)) if state.almonds == SOLVED else None

    def has_secrets(self, state: State) -> bool:
        return False

    def scores(self, state: State) -> Sequence[int]:
        return (len(state.trail.done),)

    def hint(self, state: State, seat: int) -> Hint:
        almonds, undos = state.almonds, 0
        while (solution := shortest_solution(almonds)) is None:
            undos += 1
            almonds = toggle(almonds, state.trail.done[-undos])
        if undos:
            advice = phrase(
                "It cannot be solved from here. "
                "Undo {count, plural, one {# move} other {# moves}}.",
                count=undos,
            )
            return Hint.saying(None, advice)
        advice = phrase(
            "It can be solved in {count, plural, one {# move} other {# moves}}.",
            count=len(solution),
        )
        return Hint.saying(spell(solution[0]), advice)
