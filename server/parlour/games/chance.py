"""Chance that replays for ever: the `random` module may change between Python versions."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """A stream of draws, fixed by a seed and by labels for its purpose.

    A State keeps only the seed, and opens a stream per occasion: `Chance(seed, "dice", round)`.
    """

    def __init__(self, seed: str, *labels: str | int) -> None:
        self._key = blake2b("/".join(map(str, (seed, *labels))).encode()).digest()
        self._blocks = 0
        self._words: list[int] = []

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1. The bias is under `bound` / 2**64."""
        if not self._words:
            block = blake2b(self._blocks.to_bytes(8), key=self._key).digest()
            self._words = [int.from_bytes(block[at : at + 8]) for at in range(0, 64, 8)]
            self._blocks += 1
        return self._words.pop() % bound

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
