"""What is chosen before a game, and what is stored during it."""

from functools import lru_cache
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

from parlour.games.mahjong.board import Board
from parlour.games.mahjong.layouts import LAYOUTS
from parlour.games.mahjong.shape import Place, Shape
from parlour.games.states import Strict
from parlour.refusal import Refusal
from parlour.user_text import printable

MAX_NUMBER = 2**53 - 1
"""The last integer that JavaScript holds exactly."""
MAX_LAYOUT_NAME = 60

Layout = str | tuple[Place, ...]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    number: Annotated[int, Meta(ge=0, le=MAX_NUMBER, title="Game number")] | None = None
    layout: Annotated[Layout, Meta(title="Layout", examples=list(LAYOUTS))] = "turtle"
    tournament: Annotated[bool, Meta(title="Tournament mode")] = False
    layout_name: Annotated[str, Meta(title="Name of an own layout")] | UnsetType = UNSET

    def __post_init__(self) -> None:
        if self.layout_name is UNSET:
            return
        try:
            name = printable(self.layout_name, "layout name", MAX_LAYOUT_NAME)
        except Refusal as refusal:
            raise ValueError(refusal.message) from None
        # A built-in layout can't be passed off as another.
        is_own = not isinstance(self.layout, str)
        force_setattr(self, "layout_name", name if name and is_own else UNSET)


class State(Strict, frozen=True, array_like=True):
    layout: Layout
    number: int
    number_is_secret: bool
    tournament: bool
    boards: tuple[Board, ...]
    disclosed: bool = False
    """The game was cut short, so it is shown as one that has ended."""

    @property
    def is_race(self) -> bool:
        return len(self.boards) > 1


@lru_cache(maxsize=64)
def shape_of(layout: Layout) -> Shape:
    return Shape(LAYOUTS[layout] if isinstance(layout, str) else layout)
