"""For the analysis board: a value for every legal move, deepened in short slices."""

from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from parlour.bots.budget import Budget, OutOfTime, effort
from parlour.bots.deepening import SHARE_BEFORE_SOLVING, Root, by_aspiration, by_tests
from parlour.bots.engines import ENGINES
from parlour.bots.memory import shared_memory
from parlour.bots.review import Grade, grade_of
from parlour.bots.search import TO_THE_END, Search
from parlour.bots.table import INFINITY

SLICE_SECONDS = 0.15


class ValuedMove(Struct, frozen=True):
    move: str
    value: float
    """The mover's final margin in stones or discs, with the best play after this move."""
    exact: bool
    grade: Grade | None
    """What a review would call it."""


class Analysis(Struct, frozen=True):
    moves: list[ValuedMove]
    """Every legal move, the best first."""
    line: list[str]
    """The best play as far as it is known. Passes are left out, as in a saved game."""
    depth: int
    """Of the values that are not exact, in plies."""
    nodes: int


class Bookmark(Struct):
    """Where to go on. Any worker can, but the same one is quickest, as it has the table."""

    values: dict[int, int]
    """By move, in the search's own terms. All are of one depth, or else they couldn't be ranked."""
    proven: set[int]
    ahead: dict[int, int] = {}
    """Those that are finished at `aim`."""
    depth: int = 0
    aim: int = 1
    nodes: int = 0

    def ranking(self, search: Search) -> list[int]:
        """By margin, as is shown. Oware's search itself puts any sure win before a wider hope."""
        return sorted(
            self.values,
            key=lambda move: (-search.margin(self.values[move]), move not in self.proven),
        )

    def is_done(self) -> bool:
        return len(self.proven) == len(self.values) or len(self.ahead) == len(self.values)


def analyse(
    game_id: str, state: Any, bookmark: Bookmark | None = None, seconds: float = SLICE_SECONDS
) -> tuple[Analysis, Bookmark | None]:
    """One slice, in a worker, for a game in ENGINES that is not over.

    Hand the bookmark back with the same State to go on. It is None once no more can be learnt, but
    for most positions that is never, so the caller sets a limit.
    """
    memory = shared_memory()
    search = ENGINES[game_id].search(state, Budget(seconds, effort), memory)
    mark = bookmark or _at_a_glance(search)
    search.count_from(mark.nodes)
    with suppress(OutOfTime):
        while not mark.is_done():
            _deepen(search, mark)

    root = Root(search)
    root.ranking, root.depth = mark.ranking(search), mark.depth
    root.value, root.exact = mark.values[root.ranking[0]], root.ranking[0] in mark.proven
    moves, most = [], search.margin(root.value)
    for move in root.ranking:
        value, exact = mark.values[move], move in mark.proven
        # Graded before rounding, which would hide who wins a tie in Kalah.
        grade = grade_of(game_id, most, search.margin(value), exact=exact and root.exact)
        moves.append(ValuedMove(search.name(move), shown(search, value), exact, grade))
    line = root.line(Budget(seconds, effort))
    mark.nodes = search.nodes
    return Analysis(moves, line, mark.depth, mark.nodes), None if mark.is_done() else mark


def shown(search: Search, value: int) -> float:
    """Rounding also drops the sliver that tips a tie in Kalah. Adding 0 turns -0.0 into 0.0."""
    return round(search.margin(value), 1) + 0


def _at_a_glance(search: Search) -> Bookmark:
    """Even one ply can take long in Kalah, where a move may earn another."""
    mark = Bookmark({}, set())
    for move in search.legal():
        guesses = search.guesses
        mark.values[move] = search.value_of(move, 0, -INFINITY, INFINITY)
        if search.guesses == guesses:
            mark.proven.add(move)
    return mark


def _deepen(search: Search, mark: Bookmark) -> None:
    for move in mark.ranking(search):
        if move in mark.ahead:
            continue
        value = mark.values[move]
        if move not in mark.proven:
            guesses, close_in = (
                search.guesses,
                by_tests if mark.aim == TO_THE_END else by_aspiration,
            )
            value = close_in(partial(search.value_of, move, mark.aim), value)
            if search.guesses == guesses:
                mark.values[move] = value
                mark.proven.add(move)
        mark.ahead[move] = value
    if mark.aim == TO_THE_END:
        return
    mark.values, mark.ahead, mark.depth = mark.ahead, {}, mark.aim
    proofs = search.nodes_to_solve() * (len(mark.values) - len(mark.proven))
    is_ripe = mark.depth >= search.plies_left() or search.nodes >= SHARE_BEFORE_SOLVING * proofs
    mark.aim = TO_THE_END if is_ripe else mark.depth + 1
