"""Undo and redo for a board that one player has to themselves."""

from typing import Generic, TypeVar

from parlour.games.game import IllegalMove
from parlour.games.states import Strict

StepT = TypeVar("StepT")

RETREATS = ("undo", "redo", "shuffle")
"""The moves that bring a game no nearer to its end."""


class Trail(Strict, Generic[StepT], frozen=True, array_like=True):
    """A step holds whatever its game needs to make it and to unmake it."""

    done: tuple[StepT, ...] = ()
    undone: tuple[StepT, ...] = ()

    def then(self, step: StepT) -> "Trail[StepT]":
        return Trail((*self.done, step))

    def undo(self) -> tuple["Trail[StepT]", StepT]:
        if not self.done:
            raise IllegalMove("There is nothing to undo.")
        return Trail(self.done[:-1], (*self.undone, self.done[-1])), self.done[-1]

    def redo(self) -> tuple["Trail[StepT]", StepT]:
        if not self.undone:
            raise IllegalMove("There is nothing to redo.")
        return Trail((*self.done, self.undone[-1]), self.undone[:-1]), self.undone[-1]

    def moves(self) -> list[str]:
        """Which of `undo` and `redo` are open."""
        return [move for move, steps in (("undo", self.done), ("redo", self.undone)) if steps]
