"""A computer player that decides from its own view, as in a game with secrets it must."""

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
class Computer:
    """A plug-in's own player. It runs in a worker process."""

    choose: Callable[[Turn[Any]], str]
    """Returns one of `legal`."""
    levels: bool = True
    """False if it plays alike at every level, so that none is offered."""
