"""A cache for the innermost loops, where a subscript costs half as much as a call."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

LIMIT = 80_000


class Memo(dict[int, T]):
    def __init__(self, work_out: Callable[[int], T]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> T:
        if len(self) >= LIMIT:
            self.clear()
        value = self[key] = self._work_out(key)
        return value
