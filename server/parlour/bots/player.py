"""What a computer player is given in a game with secrets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

ViewT = TypeVar("ViewT")

LEVELS = range(1, 6)


@dataclass(frozen=True)
class Turn(Generic[ViewT]):
    """All that a person in the same seat would know, and never the State."""

    view: ViewT
    legal: Sequence[str]
    seat: int
    level: int
    seconds: float
    """The most that the clock allows. No level should think for much over one second."""
    seed: str
    """For the player's own chance. It is not the game's seed."""


@dataclass(frozen=True)
class Player:
    choose: Callable[[Turn[Any]], str]
    pauses: tuple[float, float, float, float, float]
    """By level, the seconds to wait before each move, so that people can follow."""
