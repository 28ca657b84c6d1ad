"""The squares of a square board, numbered row by row from a1."""

from collections.abc import Sequence
from functools import cache
from string import ascii_lowercase
from typing import TypeVar

from parlour.games.game import IllegalMove

T = TypeVar("T")


@cache
def square_names(size: int) -> tuple[str, ...]:
    return tuple(f"{column}{row + 1}" for row in range(size) for column in ascii_lowercase[:size])


def read_square(name: str, size: int) -> int:
    names = square_names(size)
    if name not in names:
        raise IllegalMove(
            "That square is not on the board, which runs from a1 to {last}.", last=names[-1]
        )
    return names.index(name)


def rows_of(squares: Sequence[T], size: int) -> list[Sequence[T]]:
    return [squares[first : first + size] for first in range(0, size * size, size)]
