"""Mahjong Solitaire seen from above. Free tiles are drawn bold, and carry the number to type."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from parlour.cli.play.renderer import Renderer, Scene
from parlour.features.rooms.messages import LastMove
from parlour.formats.layouts import MAX_BYTES, read_layouts
from parlour.games import BadOptions
from parlour.games.mahjong.layouts import LAYOUTS
from parlour.games.mahjong.state import shape_of
from parlour.games.mahjong.view import PutBack, Racer, Shuffle, Stuck, Take, Tile, View
from parlour.refusal import Refusal

SUITS = {
    "circle": ("O", "blue"),
    "bamboo": ("B", "green4"),
    "character": ("C", "red3"),
    "wind": ("W", "black"),
    "dragon": ("D", "dark_magenta"),
    "flower": ("FL", "deep_pink3"),
    "season": ("SE", "dark_orange3"),
}
LAYER_SHADES = ("grey66", "grey78", "grey89", "cornsilk1", "grey100")
LAYER_MARKS = "¹²³⁴⁵⁶⁷⁸⁹⁺"
KEY = "O circle, B bamboo, C character, W wind, D dragon, FL flower, SE season, ² layer"
TILE_WIDTH = 5
MOST_ROWS = 60
TWO_NUMBERS = re.compile(r"([0-9]+)[\s,]+([0-9]+)")


def _code(face: str | None) -> tuple[str, str]:
    """Two letters and a colour. Tiles match exactly when their letters do."""
    if face is None:
        return "??", "black"
    suit, _, rank = face.partition("-")
    letters, colour = SUITS[suit]
    return (letters + rank.upper())[:2], colour


def _lines(tile: Tile, free: bool) -> tuple[str, str]:
    label = _code(tile.face)[0] + LAYER_MARKS[min(tile.z, len(LAYER_MARKS) - 1)]
    return (f"┏{label}┓", f"┗{tile.id:━>3}┛") if free else (f"┌{label}┐", "└───┘")


@dataclass(frozen=True)
class _Heap:
    view: View

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        tiles = self.view.tiles
        shape = shape_of(self.view.layout or tuple(self.view.places))
        free = set(shape.free(sum(1 << tile.id for tile in tiles)))
        xs, ys, _ = zip(*shape.places, strict=True)
        left, top = min(xs), min(ys)
        width, height = (max(xs) - left) * TILE_WIDTH // 2 + TILE_WIDTH, max(ys) - top + 2
        if width > options.max_width or height > MOST_ROWS:
            yield Text(f"The board needs {width} columns and {height} lines. Its free tiles:")
            yield Columns([Text(f"{t.id} {_code(t.face)[0]}") for t in tiles if t.id in free])
            return
        canvas = [[(" ", "")] * width for _ in range(height)]
        for tile in tiles:
            shade = LAYER_SHADES[min(tile.z, len(LAYER_SHADES) - 1)]
            style = f"{'bold ' * (tile.id in free)}{_code(tile.face)[1]} on {shade}"
            column = (tile.x - left) * TILE_WIDTH // 2
            for row, line in enumerate(_lines(tile, tile.id in free), tile.y - top):
                canvas[row][column : column + TILE_WIDTH] = [(letter, style) for letter in line]
        for cells in canvas:
            yield Text.assemble(*cells)


def _standing(name: str, racer: Racer) -> Text:
    state = ", out" if racer.out else ", stuck" if racer.stuck else ""
    return Text(f"{name}: {racer.left} left{state}")


class MahjongRenderer(Renderer[View]):
    help = (
        "Type the numbers of two free tiles that match, like 12 97. "
        "Outside tournament mode there are also undo, redo and shuffle."
    )
    question = "two tiles"

    def draw(self, scene: Scene[View]) -> RenderableType:
        view = scene.view
        title = (view.layout or "your layout").capitalize()
        facts = [title + ("" if view.number is None else f", game {view.number}")]
        parts: list[RenderableType] = []
        if view.tiles:
            facts.append(f"tiles left: {len(view.tiles)}, open pairs: {view.pairs}")
            parts += [_Heap(view), Text(KEY, "dim")]
        if view.removed:
            latest = " ".join(_code(first)[0] for first, _ in view.removed[-20:])
            parts.append(Text(f"Pairs last removed: {latest}", "dim"))
        parts += map(_standing, scene.names, view.racers)
        return Group(*parts, Text("; ".join(facts)))

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        name = names[last.seat]
        sentences = []
        for event in last.events:
            match event:
                case Take(faces):
                    pair = f"a pair of {_code(faces[0])[0]}" if faces else "a pair"
                    sentences.append(f"{name} took {pair}.")
                case PutBack():
                    sentences.append(f"{name} put a pair back.")
                case Shuffle(undone):
                    sentences.append(f"{name} {'undid a shuffle' if undone else 'shuffled'}.")
                case Stuck():
                    sentences.append("No pair is open.")
        return " ".join(sentences) or f"{name} left the race."

    def read(self, scene: Scene[View], text: str) -> str:
        return TWO_NUMBERS.sub(r"\1-\2", text) if TWO_NUMBERS.fullmatch(text) else text

    def spell(self, scene: Scene[View], move: str) -> str:
        return move.replace("-", " ")

    def read_option(self, name: str, text: str) -> Any:
        """A layout is a built-in name, a file, or `FILE#NAME` for one map of several."""
        if name != "layout" or text.lower() in LAYOUTS:
            return text
        path, wanted = text, ""
        try:
            if "#" in text and not Path(text).exists():
                path, _, wanted = text.rpartition("#")
            with Path(path).open("rb") as file:
                layouts = read_layouts(file.read(MAX_BYTES + 1), Path(path).stem).layouts
        except OSError as error:
            raise BadOptions(
                f"A layout is a file, or one of: {', '.join(LAYOUTS)}. {path!r}: {error.strerror}."
            ) from None
        except Refusal as refusal:
            raise BadOptions(refusal.message) from None
        for layout in layouts:
            if layout.name.lower() == wanted.lower() or (not wanted and len(layouts) == 1):
                return layout.tiles
        names = ", ".join(layout.name for layout in layouts)
        raise BadOptions(f"Choose a layout of that file, as in {path}#NAME, from: {names}.")

    def verdict(self, scene: Scene[View]) -> str | None:
        if scene.view.racers:
            return None
        left = len(scene.view.tiles)
        return f"Stuck, with {left} tiles left." if left else "You cleared the board!"
