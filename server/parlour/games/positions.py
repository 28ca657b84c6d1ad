"""The option `position` of Kalah, Oware and Reversi, from which play starts."""

from typing import Any, Literal

from msgspec import UNSET, Struct
from msgspec.structs import force_setattr

from parlour.games.game import BadOptions, NoOptions


class PitsPosition(Struct, frozen=True, forbid_unknown_fields=True):
    pits: tuple[tuple[int, ...], ...]
    """Seat 0's row and seat 1's, each in its owner's sowing order."""
    stores: tuple[int, ...]
    turn: Literal[0, 1]

    def ring(self) -> tuple[int, ...]:
        """Seat 0's pits and store, then seat 1's. Raises BadOptions if they make no board."""
        if len(self.pits) != 2 or len(self.stores) != 2:
            raise BadOptions("A position has two rows of pits and two stores.")
        if len(self.pits[0]) != len(self.pits[1]):
            raise BadOptions("Both rows must have the same number of pits.")
        ring = (*self.pits[0], self.stores[0], *self.pits[1], self.stores[1])
        if min(ring) < 0:
            raise BadOptions("A number of stones can't be negative.")
        return ring


class BoardPosition(Struct, frozen=True, forbid_unknown_fields=True):
    board: tuple[str, ...]
    """As in a view of Reversi."""
    turn: Literal[0, 1]


class PositionOptions(NoOptions, frozen=True):
    """The base of options with a `position`.

    It is UNSET where there is none, and so is never written: the options of a game from the
    usual start are then the same as a version without positions stores and expects.
    """

    def __post_init__(self) -> None:
        if getattr(self, "position", UNSET) is None:
            force_setattr(self, "position", UNSET)


def position_in(options: NoOptions) -> Any:
    """None for the usual start. A program may still set Oware or Reversi up with NoOptions."""
    position = getattr(options, "position", UNSET)
    return None if position is UNSET else position
