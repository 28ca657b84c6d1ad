"""Any game: its view as an outline, and its moves as a numbered list."""

from collections.abc import Sequence
from typing import Any

import msgspec
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from parlour.cli.play.renderer import Renderer, Scene
from parlour.features.rooms.messages import LastMove
from parlour.games.game import AnyGame
from parlour.games.narration import narration

MOST_MOVES_SHOWN = 120


def _is_flat(value: Any) -> bool:
    parts = value.values() if isinstance(value, dict) else value
    return not any(isinstance(part, dict | list | tuple) for part in parts)


def _word(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else str(value)


def _is_picture(rows: Any) -> bool:
    """Strings of one length, with marks in them: the rows of a board."""
    if not all(isinstance(row, str) for row in rows):
        return False
    return len({len(row) for row in rows}) == 1 and any("." in row for row in rows)


def outline(value: Any) -> RenderableType:
    if isinstance(value, list | tuple):
        if _is_flat(value):
            return Text(("\n" if _is_picture(value) else "  ").join(map(_word, value)))
        if not any(isinstance(part, dict) and not _is_flat(part) for part in value):
            return Group(*map(outline, value))
        value = dict(enumerate(value))  # Entries of several lines need telling apart.
    if not isinstance(value, dict):
        return Text(_word(value))
    shown = {key: part for key, part in value.items() if part not in (None, [], (), {})}
    if _is_flat(shown):
        return Text(", ".join(f"{key} {_word(part)}" for key, part in shown.items()))
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for key, part in shown.items():
        table.add_row(Text(str(key).replace("_", " "), "cyan"), outline(part))
    return table


class PlainRenderer(Renderer[Any]):
    help = "Type a move from the list, or its number after a #, as in #1."

    def __init__(self, game: AnyGame | None = None) -> None:
        """Without `game`, it has only the server's sentence on a move."""
        self._game = game

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        own = self._game and narration(self._game, last.seat, last.move, last.events, names)
        if said := own or last.narration:
            return said.message
        if last.move == "resign":
            return f"{names[last.seat]} is out of the game."
        if last.move == "?":
            return f"{names[last.seat]} has moved."
        return super().narrate(last, names)

    def draw(self, scene: Scene[Any]) -> RenderableType:
        moves = [
            Text.assemble((f"#{number} ", "dim"), (move, "bold"))
            for number, move in enumerate(scene.legal[:MOST_MOVES_SHOWN], 1)
        ]
        if len(scene.legal) > MOST_MOVES_SHOWN:
            moves.append(Text("... type moves to see all"))
        seats = ", ".join(f"{seat} is {name}" for seat, name in enumerate(scene.names))
        view = outline(msgspec.to_builtins(scene.view))
        return Group(view, Text(f"Seat {seats}.", "dim"), Columns(moves, (0, 3)))

    def read(self, scene: Scene[Any], text: str) -> str:
        numbered = {f"#{number}": move for number, move in enumerate(scene.legal, 1)}
        return numbered.get(text, text)
