"""Magic Square in a terminal, with the sum of every line."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from rich.console import Group, RenderableType
from rich.text import Text

from parlour.cli.play.renderer import Draft, Renderer, Scene, count_moves
from parlour.cli.play.renderers.squares import draw_squares, name_squares
from parlour.features.rooms.messages import LastMove
from parlour.games import IllegalMove
from parlour.games.grid import read_square, rows_of
from parlour.games.magic_square import View
from parlour.games.magic_square.rules import Lift


class MagicSquareRenderer(Renderer[View]):
    help = (
        "Make every row, column and long diagonal add up to the target. Type a square, as b2 or "
        "as x,y (1,1), and a piece: b2 5. To take one back: lift b2."
    )
    question = "square and piece"

    def draw(self, scene: Scene[View]) -> RenderableType:
        view, size = scene.view, len(scene.view.board)
        pieces = [piece for row in view.board for piece in row]
        columns = [pieces[column::size] for column in range(size)]
        # Only a board of huge sums is so wide that they have to be listed apart from it.
        digits = max(len(str(piece)) for piece in (*pieces, *view.pieces) if piece is not None)
        sums = [total(column, view.target) for column in columns]
        roomy = max(digits + 2, *(text.cell_len + 1 for text in sums), len(str(view.target)) + 2)
        width = roomy if roomy * size <= 60 else digits + 1

        def cell(piece: int | None) -> Text:
            text = f"{'·' if piece is None else piece:^{width}}"
            return Text(text, "dim" if piece is None else "bold cyan")

        rows = rows_of(list(map(cell, pieces)), size)
        notes = [Text(" = ") + total(row, view.target) for row in view.board]
        if width == roomy:
            for text in sums:
                text.align("center", width)
        else:
            sums = [
                Text.assemble(f"{name}=", text, " ")
                for name, text in zip(ascii_lowercase, sums, strict=False)
            ]
        rising = total([row[at] for at, row in enumerate(view.board)], view.target)
        falling = total([row[-1 - at] for at, row in enumerate(view.board)], view.target)
        lines = [
            draw_squares(rows, notes=notes),
            Text.assemble("sum ", *sums),
            Text.assemble("Diagonals: / ", rising, "  \\ ", falling, f"   Target: {view.target}"),
        ]
        if view.pieces:
            lines.append(Text.assemble("Pieces: ", (" ".join(map(str, view.pieces)), "cyan")))
        if size == 2:
            lines.append(Text("Size 2 has no solution: no such square is magic.", "yellow"))
        return Group(*lines)

    def narrate(self, last: LastMove, names: Sequence[str]) -> str:
        (event,) = last.events
        if isinstance(event, Lift):
            return f"Lifted {event.piece} from {event.square}."
        return f"Put {event.piece} on {event.square}."

    def read(self, scene: Scene[View], text: str) -> str | Draft:
        size = len(scene.view.board)
        text = name_squares(text, size)
        if scene.draft and not text[:1].isalpha():
            return f"{scene.draft.text}={text}" if text else scene.draft
        match re.split(r"[\s,:]+", text):
            case ["undo" | "redo"]:
                return text
            case ["lift", square]:
                return f"{square}="
            case _ if "=" in text:
                return text
            case [square, piece]:
                return f"{square}={piece}"
            case [square]:
                row, column = divmod(read_square(square, size), size)
                if (there := scene.view.board[row][column]) is not None:
                    raise IllegalMove(f"{square} holds {there}. To free it, type: lift {square}")
                return Draft(square, f"Which piece on {square}")
        return text

    def verdict(self, scene: Scene[View]) -> str:
        moves = count_moves(scene.view.moves)
        return f"Solved in {moves}! Every line makes {scene.view.target}."


def total(line: Sequence[int | None], target: int) -> Text:
    """A full line is marked right or wrong."""
    made = sum(piece or 0 for piece in line)
    if None in line:
        return Text(str(made))
    return Text(f"{made}✓", "green") if made == target else Text(f"{made}✗", "red")
