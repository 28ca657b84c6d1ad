"""How a game looks and is typed in a terminal. Renderers see views only, as a browser does."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rich.console import RenderableType
from rich.text import Text

from parlour.features.rooms.messages import LastMove

ViewT = TypeVar("ViewT")


@dataclass(frozen=True)
class Draft:
    """A move that is half typed."""

    text: str
    question: str
    redraw: bool = False
    so_far: str | None = None
    """The legal move that it already amounts to, which is played if the player leaves."""


@dataclass(frozen=True)
class Scene(Generic[ViewT]):
    view: ViewT
    names: Sequence[str]
    seat: int | None
    """Whose view this is. None for a spectator."""
    to_move: Sequence[int]
    legal: Sequence[str]
    """Empty unless `seat` may move, and in a game that doesn't list its moves."""
    last: LastMove | None
    draft: Draft | None = None


class Renderer(ABC, Generic[ViewT]):
    """Strings are printed as they are, never as rich markup: style them with `rich.text.Text`."""

    help: str
    """How to type a move."""
    question = "your move"
    look_help: str | None = None
    """What `look` shows, in a game that has something to look up."""

    @abstractmethod
    def draw(self, scene: Scene[ViewT]) -> RenderableType:
        """The position. It must be readable without colour."""

    def draw_step(self, scene: Scene[ViewT]) -> RenderableType | None:
        """After a move or a part of one. A large board may show less than `draw`, or nothing."""
        return self.draw(scene)

    def look(self, scene: Scene[ViewT], text: str) -> RenderableType:
        """The answer to `look text`. May raise IllegalMove."""
        return self.draw(scene)

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        return f"{names[last.seat]} played {last.move}."

    def log(self, moves: Sequence[LastMove], names: Sequence[str]) -> list[str]:
        return [self.narrate(move, names) for move in moves]

    def list_moves(self, scene: Scene[ViewT]) -> RenderableType:
        return Text("  ".join(self.spell(scene, move) for move in scene.legal))

    def read(self, scene: Scene[ViewT], text: str) -> str | Draft:
        """A trimmed, lower-case line as a move, for the rules to judge. May raise IllegalMove."""
        return text

    def spell(self, scene: Scene[ViewT], move: str) -> str:
        """A move as the player would type it, for hints and the list of moves."""
        return move

    def read_option(self, name: str, text: str) -> Any:
        """The value of `--name text`. May raise BadOptions."""
        return text

    def verdict(self, scene: Scene[ViewT]) -> str | None:
        """Words for a game that was played to its end, in place of its winners and scores."""
        return None


def count_moves(count: int) -> str:
    return "1 move" if count == 1 else f"{count} moves"
