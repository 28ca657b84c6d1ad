"""Hints that lead to the end when they are followed one after another."""

from collections.abc import Sequence
from functools import cache

from parlour.games.magic_square.lines import Board, size_of
from parlour.games.magic_square.search import Completion, complete

MAX_LOOKS_BACK = 2


@cache
def _from_the_middle(size: int) -> list[int]:
    def distance(square: int) -> int:
        return sum((2 * part - size + 1) ** 2 for part in divmod(square, size))

    return sorted(range(size * size), key=distance)


def next_square(board: Board) -> int:
    """The square that a hint fills."""
    return next(square for square in _from_the_middle(size_of(board)) if board[square] is None)


def keeps(later: Board, earlier: Board) -> bool:
    return all(rank is None or rank == kept for rank, kept in zip(earlier, later, strict=True))


def solution_in_mind(board: Board, filled: Sequence[int]) -> Completion:
    """`filled` lists the squares of the latest run of placements, the newest first.

    A fuller board can be harder to complete than the one that it came from. So where the last
    moves may have been hints, go back to where they began and find that same solution again.
    """
    boards = [board]
    for square in filled:
        earlier = (*boards[-1][:square], None, *boards[-1][square + 1 :])
        if next_square(earlier) != square:
            break
        boards.append(earlier)

    for _ in range(MAX_LOOKS_BACK):
        if len(boards) == 1:
            break
        found = complete(boards.pop())
        if found == "impossible" or (found != "gave up" and keeps(found, board)):
            return found
        while found != "gave up" and keeps(found, boards[-1]):
            boards.pop()
    return complete(board)
