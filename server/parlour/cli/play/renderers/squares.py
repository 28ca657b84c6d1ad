"""What boards of squares share: their frame, and squares typed as `c3` or as `x,y`."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from rich.text import Text

from parlour.games import IllegalMove

X_Y = re.compile(r"(?<![\w=])(?<!^-)\(?\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\b\s*\)?")


def name_squares(text: str, size: int) -> str:
    """Spell each `x,y` as a square's name. They count from 0, so `0,0` is a1."""

    def name(found: re.Match[str]) -> str:
        x, y = int(found[1]), int(found[2])
        if x >= size or y >= size:
            raise IllegalMove(f"{x},{y} is not on the board: x and y run from 0 to {size - 1}.")
        return f" {ascii_lowercase[x]}{y + 1} "

    return X_Y.sub(name, text).strip()


def draw_squares(
    rows: Sequence[Sequence[Text]],
    *,
    row_1_on_top: bool = False,
    background: str = "",
    notes: Sequence[Text] = (),
) -> Text:
    """`rows` and `notes` start at row 1. Names run along two edges, x and y along the others."""
    size = len(rows)
    width = max(cell.cell_len for row in rows for cell in row)

    def labels(names: Sequence[object], style: str) -> Text:
        return Text("    " + "".join(f"{name!s:^{width}}" for name in names), style)

    lines = []
    for y, row in enumerate(rows):
        cells = Text("", background).join(row)
        line = Text.assemble((f"{y + 1:>2} ", "bold"), "│", cells, "│", (f" {y:<2}", "dim"))
        lines.append(line + notes[y] if notes else line)
    edge = "─" * width * size
    return Text("\n", no_wrap=True, overflow="ignore").join(
        [
            labels(ascii_lowercase[:size], "bold"),
            Text(f"   ┌{edge}┐").append(" y", "dim"),
            *(lines if row_1_on_top else reversed(lines)),
            Text(f"   └{edge}┘"),
            Text("  x ", "dim") + labels(range(size), "dim")[4:],
        ]
    )
