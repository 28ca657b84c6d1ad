"""The lines that must agree. A piece is held as its rank, from 0: `lowest` only shifts them."""

from functools import cache
from math import isqrt
from string import ascii_lowercase
from typing import Literal

Board = tuple[int | None, ...]
"""The rank of the piece on each square, row by row from a1."""
Line = tuple[Literal["row", "column", "diagonal"], str]
"""With a row's number, a column's letter, or the corner that a diagonal runs from."""


def size_of(board: Board) -> int:
    return isqrt(len(board))


@cache
def lines(size: int) -> dict[Line, range]:
    """The squares of each row, column and long diagonal."""
    area, last = size * size, ascii_lowercase[size - 1]
    return {
        **{("row", str(row + 1)): range(row * size, (row + 1) * size) for row in range(size)},
        **{("column", ascii_lowercase[at]): range(at, area, size) for at in range(size)},
        ("diagonal", f"{last}1"): range(size - 1, area - size + 1, max(size - 1, 1)),
        ("diagonal", "a1"): range(0, area, size + 1),
    }


def target(size: int, lowest: int = 0) -> int:
    return size * (2 * lowest + size * size - 1) // 2


def unused(board: Board) -> list[int]:
    return sorted(set(range(len(board))).difference(board))


def hopeless_line(board: Board) -> Line | None:
    """A line that neither the lowest nor the highest unused pieces can bring to the target."""
    size, left = size_of(board), unused(board)
    for name, line in lines(size).items():
        placed = [rank for square in line if (rank := board[square]) is not None]
        gaps = size - len(placed)
        if not sum(left[:gaps]) <= target(size) - sum(placed) <= sum(left[len(left) - gaps :]):
            return name
    return None


def is_magic(board: Board) -> bool:
    return None not in board and hopeless_line(board) is None
