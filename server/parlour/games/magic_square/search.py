"""Completing a board with bounded work.

Backtracking settles small or nearly full boards either way. On a roomy one it is lost, but there
solutions abound, and swapping pieces to shrink the lines' errors soon meets one.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from parlour.games.chance import Chance
from parlour.games.magic_square.lines import Board, hopeless_line, lines, size_of, target, unused

MAX_PLACEMENTS = 60_000
MAX_SWAPS = 400_000
SWAPS_PER_COOLING = 50_000
MOST_GAPS_TO_BACKTRACK = 40

Completion = Board | Literal["impossible", "gave up"]


@lru_cache(maxsize=64)
def complete(board: Board) -> Completion:
    """A magic square that keeps the placed pieces. The same board always gets the same answer."""
    if hopeless_line(board):
        return "impossible"
    if board.count(None) <= MOST_GAPS_TO_BACKTRACK:
        found = _backtrack(_Draft(board))
        if found != "gave up":
            return found
    return _swap(_Draft(board))


class _Draft:
    """A board being filled in, and what each of its lines still lacks."""

    def __init__(self, board: Board) -> None:
        size = size_of(board)
        self.board = list(board)
        self.left = unused(board)
        self.gaps = [square for square, rank in enumerate(board) if rank is None]
        self.lines = list(lines(size).values())
        self.through = [
            [number for number, line in enumerate(self.lines) if square in line]
            for square in range(len(board))
        ]
        self.lacks = [target(size) - sum(board[at] or 0 for at in line) for line in self.lines]
        self.room = [sum(board[at] is None for at in line) for line in self.lines]

    def put(self, square: int, rank: int) -> None:
        self.board[square] = rank
        for line in self.through[square]:
            self.lacks[line] -= rank
            self.room[line] -= 1

    def lift(self, square: int, rank: int) -> None:
        self.board[square] = None
        for line in self.through[square]:
            self.lacks[line] += rank
            self.room[line] += 1


def _tightest_first(draft: _Draft) -> list[int]:
    """The gaps in an order that closes lines early, since a line's last piece is forced."""
    room, gaps, order = list(draft.room), list(draft.gaps), []
    while gaps:
        square = min(gaps, key=lambda at: [*sorted(room[n] for n in draft.through[at]), len(room)])
        gaps.remove(square)
        order.append(square)
        for line in draft.through[square]:
            room[line] -= 1
    return order


def _backtrack(draft: _Draft) -> Completion:
    order, left = _tightest_first(draft), draft.left

    def placements(depth: int) -> Iterator[bool]:
        """Yields after each placement: whether it filled the board."""
        square = order[depth]
        low, high = left[0], left[-1]
        for line in draft.through[square]:
            others = draft.room[line] - 1
            low = max(low, draft.lacks[line] - sum(left[len(left) - others :]))
            high = min(high, draft.lacks[line] - sum(left[:others]))
        for at in [at for at, rank in enumerate(left) if low <= rank <= high]:
            rank = left.pop(at)
            draft.put(square, rank)
            yield not left
            yield from placements(depth + 1)
            draft.lift(square, rank)
            left.insert(at, rank)

    if not order:
        return tuple(draft.board)
    for count, filled in enumerate(placements(0)):
        if filled:
            return tuple(draft.board)
        if count == MAX_PLACEMENTS:
            return "gave up"
    return "impossible"


def _swap(draft: _Draft) -> Completion:
    """Anneal, over and over, on the sum of the lines' squared errors."""
    chance = Chance("magic square")
    through, lacks, pieces = draft.through, draft.lacks, draft.left
    squares = chance.shuffled(draft.gaps)
    for square, rank in zip(squares, pieces, strict=True):
        draft.put(square, rank)
    pairs = len(pieces) - 1
    for turn in range(MAX_SWAPS):
        if not any(lacks):
            return tuple(draft.board)
        # Once the errors are small, only pieces close in value are worth swapping.
        if turn % len(pieces) == 0:
            reach = min(max(map(abs, lacks)), pairs)
            heat = 0.4 * (1 - turn % SWAPS_PER_COOLING / SWAPS_PER_COOLING)
        low, further = divmod(chance.below(pairs * reach), reach)
        high = min(low + 1 + further, pairs)
        a, b, step = squares[low], squares[high], pieces[high] - pieces[low]
        growth = 0
        for line in through[a]:
            if line not in through[b]:
                growth += step * (step - 2 * lacks[line])
        for line in through[b]:
            if line not in through[a]:
                growth += step * (step + 2 * lacks[line])
        if growth <= 0 or (growth < 12 and chance.below(1 << 20) < (1 << 20) * heat**growth):
            draft.lift(a, pieces[low])
            draft.lift(b, pieces[high])
            draft.put(a, pieces[high])
            draft.put(b, pieces[low])
            squares[low], squares[high] = b, a
    return "gave up"
