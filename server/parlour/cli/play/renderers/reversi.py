"""Reversi in a terminal."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from parlour.cli.play.renderer import Renderer, Scene
from parlour.cli.play.renderers.squares import draw_squares, name_squares
from parlour.features.rooms.messages import LastMove
from parlour.games.grid import rows_of, square_names
from parlour.games.reversi import Flip, Pass, View

SIZE = 8
GREEN = "on dark_green"
DISCS = {"x": ("X", "bold bright_white on grey3"), "o": ("O", "bold grey3 on bright_white")}


class ReversiRenderer(Renderer[View]):
    help = "Type a square marked *, as f5 or as x,y (5,4). X is black."

    def draw(self, scene: Scene[View]) -> RenderableType:
        def cell(name: str, disc: str) -> Text:
            if disc not in DISCS:
                return Text(" * ", "bold yellow1") if name in scene.legal else Text(" · ", "grey70")
            letter, style = DISCS[disc]
            newest = scene.last and scene.last.move == name
            return Text(f"[{letter}]" if newest else f" {letter} ", style)

        discs = "".join(scene.view.board)
        cells = list(map(cell, square_names(SIZE), discs))
        counts = (
            Text.assemble((f" {letter} ", style), f" {name}: {discs.count(disc)}")
            for name, (disc, (letter, style)) in zip(scene.names, DISCS.items(), strict=True)
        )
        board = draw_squares(rows_of(cells, SIZE), row_1_on_top=True, background=GREEN)
        return Group(board, Text("    ") + Text("   ").join(counts))

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        words = []
        for event in last.events:
            match event:
                case Flip(runs):
                    turned = sum(map(len, runs))
                    words.append(f"{names[last.seat]} played {last.move} and turned {turned}.")
                case Pass(seat):
                    words.append(f"{names[seat]} has no move, and must pass.")
        return " ".join(words)

    def read(self, scene: Scene[View], text: str) -> str:
        return name_squares(text, SIZE)
