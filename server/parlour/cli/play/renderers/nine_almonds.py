"""Nine Almonds in a terminal. A move is typed whole, or one square at a time."""

import re
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from parlour.cli.play.renderer import Draft, Renderer, Scene, count_moves
from parlour.cli.play.renderers.squares import draw_squares, name_squares
from parlour.features.rooms.messages import LastMove
from parlour.games import IllegalMove
from parlour.games.grid import read_square, rows_of
from parlour.games.nine_almonds import FEWEST_MOVES, NAMES, SIZE, View, read_chain, toggle

ENDS_THE_MOVE = ("", "n", "no", "done", "end", "stop")


def almonds_of(view: View) -> int:
    return sum(1 << square for square, mark in enumerate("".join(view.board)) if mark == "x")


def landings(scene: Scene[View], chain: str) -> list[str]:
    return [name for name in NAMES if f"{chain}-{name}" in scene.legal]


class NineAlmondsRenderer(Renderer[View]):
    help = (
        "Jump almonds over each other until one is left, on c3. Type an almond's square, as c3 "
        "or as x,y (2,2), then each landing; or a whole move at once, as c3-c5-e3."
    )
    question = "which almond"

    def draw(self, scene: Scene[View]) -> RenderableType:
        almonds, chain = almonds_of(scene.view), scene.draft.text if scene.draft else ""
        if "-" in chain:
            almonds = toggle(almonds, read_chain(almonds, chain))
        open_squares = landings(scene, chain)

        def cell(square: int, name: str) -> Text:
            if chain.endswith(name):
                return Text("[A]", "bold black on yellow")
            if almonds >> square & 1:
                return Text(" A ", "bold yellow")
            if name in open_squares:
                return Text(" * ", "bold green")
            return Text(" + " if name == "c3" else " · ", "dim")

        cells = [cell(square, name) for square, name in enumerate(NAMES)]
        count = f"    Moves: {scene.view.moves} (the best is {FEWEST_MOVES})"
        return Group(draw_squares(rows_of(cells, SIZE)), Text(count))

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        (jumps,) = last.events
        path = "-".join(jumps.path)
        return f"Took back {path}." if jumps.undone else f"{path} took {', '.join(jumps.taken)}."

    def read(self, scene: Scene[View], text: str) -> str | Draft:
        if text in ("undo", "redo"):
            return text
        begun = scene.draft.text if scene.draft else ""
        if scene.draft and text in ("y", "yes"):
            return scene.draft
        if scene.draft and scene.draft.so_far and text in ENDS_THE_MOVE:
            return begun
        typed = re.split(r"[\s>-]+", name_squares(text, SIZE).strip("-"))
        chain = "-".join([begun, *typed] if begun else typed)
        almonds = almonds_of(scene.view)
        onward = " or ".join(landings(scene, chain))
        if "-" not in chain:
            if not almonds >> read_square(chain, SIZE) & 1:
                raise IllegalMove(f"There is no almond on {chain}.")
            if not onward:
                raise IllegalMove(f"The almond on {chain} has no jump.")
            return Draft(chain, f"{chain} jumps to {onward}", redraw=True)
        read_chain(almonds, chain)
        if not begun or not onward:
            return chain
        question = f"So far {chain}. Go on to {onward}, or press Enter to stop"
        return Draft(chain, question, redraw=True, so_far=chain)

    def verdict(self, scene: Scene[View]) -> str:
        moves = scene.view.moves
        best = "Nobody can do better." if moves == FEWEST_MOVES else f"The best is {FEWEST_MOVES}."
        return f"Solved in {count_moves(moves)}! {best}"
