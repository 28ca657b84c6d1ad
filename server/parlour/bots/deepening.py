"""Iterative deepening and exact solving, at the root of a search."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from parlour.bots.budget import Budget, OutOfTime
from parlour.bots.search import GAME_OVER, PASS, RIVAL_MOVES, TO_THE_END, UNIT, Search
from parlour.bots.table import INFINITY

Probe = Callable[[int, int], int]
"""From alpha and beta, a value between them or else a bound."""

SHARE_BEFORE_SOLVING = 0.05
"""Of a proof's forecast cost. Guessing first orders its moves, and finds where to aim."""
LONGEST_LINE = 80


def by_aspiration(probe: Probe, guess: int) -> int:
    """A window round the guess is cheaper, so it is widened only where the value lies outside."""
    alpha, beta = guess - UNIT, guess + UNIT
    for width in (3 * UNIT, 12 * UNIT, INFINITY, INFINITY):
        value = probe(alpha, beta)
        if value <= alpha:
            alpha = max(value - width, -INFINITY)
        elif value >= beta:
            beta = min(value + width, INFINITY)
        else:
            return value
    return probe(-INFINITY, INFINITY)


def by_tests(probe: Probe, guess: int, high: int = INFINITY) -> int:
    """Close in on an exact value by tests of yes or no (MTD(f))."""
    low, value = -INFINITY, min(round(guess / UNIT) * UNIT, high)
    while low < high:
        test = max(value, low + 1)
        value = probe(test - 1, test)
        low, high = (value, high) if value >= test else (low, value)
    return value


class Root:
    """All that searches raises OutOfTime, and leaves what was found until then."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.ranking = search.legal()
        """The moves. The best so far is first, also when time runs out midway."""
        self.value = search.estimate()
        """Of the best move, as of the last depth that was finished."""
        self.depth = 0
        self.exact = False

    def find(self, name: str) -> int:
        return next(move for move in self.ranking if self.search.name(move) == name)

    def think(self) -> None:
        """For as long as the budget lasts, or until the value is exact."""
        with suppress(OutOfTime):
            for _ in self.deepen():
                pass

    def deepen(self, proofs: float = 1) -> Iterator[int]:
        """Yields each depth as it is finished, or TO_THE_END once the value is exact.

        `proofs` is how many times the cost of one the caller will spend after that.
        """
        search = self.search
        while self.depth < search.plies_left():
            guesses = search.guesses
            self.value = by_aspiration(partial(self.rank, self.depth + 1), self.value)
            self.depth += 1
            self.exact = search.guesses == guesses
            yield TO_THE_END if self.exact else self.depth
            if self.exact:
                return
            if self._can_solve(proofs):
                break
        self.solve()
        if self.exact:
            yield TO_THE_END

    def _can_solve(self, proofs: float) -> bool:
        spent, needed = self.search.nodes, self.search.nodes_to_solve()
        used = self.search.used()
        return spent >= SHARE_BEFORE_SOLVING * needed and proofs * needed * used <= spent * (
            1 - used
        )

    def solve(self) -> None:
        guesses = self.search.guesses
        self.value = by_tests(partial(self.rank, TO_THE_END), self.value)
        self.exact = self.search.guesses == guesses

    def rank(self, depth: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        """Search every move, and put the best first."""
        best = -INFINITY
        for move in list(self.ranking):
            narrow = best > -INFINITY and alpha + 1 < beta
            value = self.search.value_of(move, depth, alpha, alpha + 1 if narrow else beta)
            if narrow and alpha < value < beta:
                value = self.search.value_of(move, depth, alpha, beta)
            best = max(best, value)
            if value > alpha:
                alpha = value
                self.ranking.remove(move)
                self.ranking.insert(0, move)
                if value >= beta:
                    break
        return best

    def value_of(self, move: int, depth: int, guess: int) -> int:
        """Of any move, at a depth that `deepen` has just yielded."""
        if move == self.ranking[0]:
            return self.value
        probe = partial(self.search.value_of, move, depth)
        if depth == TO_THE_END:
            return by_tests(probe, guess, self.value)
        return min(by_aspiration(probe, guess), self.value)

    def line(self, budget: Budget) -> list[str]:
        """The best play from here, as far as it is known. The line of an exact value keeps it."""
        search, move, value = self.search, self.ranking[0], self.value
        search.limit_to(budget)
        names: list[str] = []
        with suppress(OutOfTime):
            while len(names) < (LONGEST_LINE if self.exact else max(self.depth, 1)):
                if move != PASS:
                    names.append(search.name(move))
                gain, sequel = search.advance(move)
                if sequel == GAME_OVER:
                    break
                value = gain - value if sequel == RIVAL_MOVES else value - gain
                if (following := self._next_in_line(value)) is None:
                    break
                move = following
        search.root = 0
        return names

    def _next_in_line(self, value: int) -> int | None:
        search = self.search
        first, moves = search.remembered(), search.legal()
        if not self.exact:
            return first if first in moves else None
        moves.sort(key=lambda move: move != first)
        keeping = (m for m in moves if search.value_of(m, TO_THE_END, value - 1, value) >= value)
        return next(keeping, None)
