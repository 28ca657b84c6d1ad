"""A built-in computer player for a game with secrets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from parlour.games import Turn


@dataclass(frozen=True)
class Player:
    choose: Callable[[Turn[Any]], str]
    pauses: tuple[float, float, float, float, float]
    """By level, the seconds to wait before each move, so that people can follow."""
