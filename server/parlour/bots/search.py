"""Iterative-deepening alpha-beta, for two seats and no secrets. A subclass supplies the game.

A position's value is the margin that its mover has yet to gain, in UNITs, so that positions which
differ only in what is already scored can share an entry of the transposition table.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar, Generic, TypeVar

from parlour.bots.budget import Budget

PositionT = TypeVar("PositionT")
MoveT = TypeVar("MoveT")

UNIT = 32
"""One stone or disc."""
INFINITY = 1_000_000
DEEPEST = 64
TO_THE_END = 1000
"""The depth of a value that rests on no guess."""
NODES_BETWEEN_LOOKS = 500
SELECTIVE_DEPTH = 3
"""From here on, lines that look bad are searched less deeply."""


class OutOfTime(Exception):
    pass


class Search(ABC, Generic[PositionT, MoveT]):
    """One search, from one position of a game that is not over."""

    PROBCUT_MARGIN: ClassVar[int]
    """How much a search of depth 4 may differ from one of half that depth."""

    def __init__(self, root: PositionT, lead: int, budget: Budget) -> None:
        """`lead` is the margin that the mover has scored already, in stones or discs."""
        self.root = root
        self.nodes = 0
        self.value = 0
        """Of the best move, as of the last depth that was finished."""
        self._lead = lead
        self._budget = budget
        self._next_look = NODES_BETWEEN_LOOKS
        self._guesses = 0
        """Counts the estimates used. A value is exact if this did not rise during its search."""
        self._table: dict[PositionT, tuple[int, int, int, MoveT | None]] = {}
        """The depth searched, a lower and an upper bound, and the move to try first."""
        self.ranking = list(self.moves(root, 1))
        """The root's moves. The best so far is first, also when time runs out midway."""

    @abstractmethod
    def moves(self, position: PositionT, depth: int) -> Sequence[MoveT]:
        """The likeliest first. The greater the depth, the more their order is worth."""

    @abstractmethod
    def play(self, position: PositionT, move: MoveT) -> tuple[int, PositionT | None, bool]:
        """The mover's gain, the next position unless it is over, and whether they move again."""

    @abstractmethod
    def guess(self, position: PositionT) -> int: ...

    @abstractmethod
    def name(self, move: MoveT) -> str:
        """In the game's notation."""

    def seconds_to_solve(self) -> float:
        """A rough forecast for the root."""
        return math.inf

    def without_a_move(self, position: PositionT, depth: int, alpha: int, beta: int) -> int:
        """For games in which `play` can return a position that has no moves."""
        raise NotImplementedError

    def margin(self, value: int) -> float:
        """The final margin that a value of the root foretells, in stones or discs."""
        return self._lead + value / UNIT

    def deepen(self) -> Iterator[int]:
        """Yields each depth as it is finished, or TO_THE_END once proven. Raises OutOfTime."""
        within_reach = self.seconds_to_solve() <= self._budget.seconds
        for depth in range(1, DEEPEST + 1):
            guesses = self._guesses
            self.value = self.rank(depth)
            if self._guesses == guesses:
                yield TO_THE_END
                return
            yield depth
            if within_reach and self._budget.used() > 0.1:
                self.solve()
                yield TO_THE_END
                return

    def solve(self) -> None:
        """Close in on the exact value by tests of yes or no (MTD(f)). Raises OutOfTime."""
        low, high = -INFINITY, INFINITY
        value = round(self.value / (2 * UNIT)) * 2 * UNIT
        while low < high:
            test = max(value, low + 1)
            value = self.rank(TO_THE_END, test - 1, test)
            low, high = (value, high) if value >= test else (low, value)
        self.value = value

    def value_of(
        self, move: MoveT, depth: int, alpha: int = -INFINITY, beta: int = INFINITY
    ) -> int:
        """Of one of the root's moves."""
        self.nodes += 1
        gain, after, again = self.play(self.root, move)
        if after is None:
            return gain
        if again:
            return gain + self.search(after, depth, alpha - gain, beta - gain)
        return gain - self.search(after, depth - 1, gain - beta, gain - alpha)

    def rank(self, depth: int, alpha: int = -INFINITY, beta: int = INFINITY) -> int:
        """Search the root, and put its best move first."""
        best = -INFINITY
        for move in list(self.ranking):
            narrow = best > -INFINITY and alpha + 1 < beta
            value = self.value_of(move, depth, alpha, alpha + 1 if narrow else beta)
            if narrow and value > alpha:
                value = self.value_of(move, depth, alpha, beta)
            best = max(best, value)
            if value > alpha:
                alpha = value
                self.ranking.remove(move)
                self.ranking.insert(0, move)
                if value >= beta:
                    break
        return best

    def search(self, position: PositionT, depth: int, alpha: int, beta: int) -> int:
        """The value if it lies between alpha and beta, else a bound on it.

        Nearly all time is spent here, so what would be helpers is written in line.
        """
        if depth <= 0:
            self._guesses += 1
            return self.guess(position)
        if self.nodes > self._next_look:
            self._next_look = self.nodes + NODES_BETWEEN_LOOKS
            if self._budget.used() >= 1:
                raise OutOfTime

        known, low, high, first = self._table.get(position) or (0, -INFINITY, INFINITY, None)
        if known >= depth and (low >= beta or high <= alpha or low == high):
            if known < TO_THE_END:
                self._guesses += 1
            return low if low >= beta else high

        guesses = self._guesses
        selective = alpha + 1 == beta and SELECTIVE_DEPTH <= depth <= DEEPEST
        if selective:
            foregone = self._foregone(position, depth, beta)
            if foregone is not None:
                return foregone
            self._guesses = guesses

        moves = self.moves(position, depth) if first is None else self._from(first, position, depth)
        if not moves:
            return self.without_a_move(position, depth, alpha, beta)

        best, floor, tried = -INFINITY, alpha, 0
        for move in moves:
            guesses_before_move = self._guesses
            gain, after, again = self.play(position, move)
            if after is None:
                value = gain
            elif again:
                value = gain + self.search(after, depth, alpha - gain, beta - gain)
            elif depth == 1:
                self._guesses += 1
                value = gain - self.guess(after)
            else:
                # Later moves need only be shown no better: by a narrow search, or a shallow one.
                value = INFINITY
                if selective and tried >= 2 and not gain:
                    value = -self.search(after, depth - 2, -beta, -alpha)
                elif tried and alpha + 1 < beta:
                    value = gain - self.search(after, depth - 1, gain - alpha - 1, gain - alpha)
                if value > alpha:
                    value = gain - self.search(after, depth - 1, gain - beta, gain - alpha)
            tried += 1
            if value > best:
                best = value
                if value > alpha:
                    alpha, first = value, move
                    if value >= beta:
                        if self._guesses == guesses_before_move:
                            self._guesses = guesses  # This move alone is the proof.
                        break
        self.nodes += tried

        if self._guesses == guesses:
            depth = TO_THE_END
        if min(known, depth) < TO_THE_END:
            low, high = -INFINITY, INFINITY  # Only proven bounds can be combined.
        low, high = best if best > floor else low, best if best < beta else high
        self._table[position] = (depth, low, high, first)
        return best

    def best_move(self, position: PositionT) -> MoveT | None:
        entry = self._table.get(position)
        return entry[3] if entry else None

    def _from(self, first: MoveT, position: PositionT, depth: int) -> Iterator[MoveT]:
        """Often the first move settles it, and the others are never looked for."""
        yield first
        for move in self.moves(position, depth):
            if move != first:
                yield move

    def _foregone(self, position: PositionT, depth: int, beta: int) -> int | None:
        """A bound, if a shallow search ends too far from beta to need a deep one (ProbCut)."""
        guess = self.guess(position)
        shallow = depth // 4 * 2 + depth % 2  # Half as deep, and ending on the same seat.
        doubt = self.PROBCUT_MARGIN * (depth + 4) // 8
        high, low = beta + doubt, beta - doubt
        if guess >= beta and self.search(position, shallow, high - 1, high) >= high:
            return beta
        if guess < beta and self.search(position, shallow, low - 1, low) < low:
            return beta - 1
        return None
