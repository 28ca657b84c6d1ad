"""Kyodai's `.lay`: a title, and one long line of cells."""

import re

from parlour.formats.layouts.draft import BadFile, Draft, places_in_grid

HEADER = re.compile(r"kyodai\s+([0-9].*)", re.IGNORECASE)
WIDTH, HEIGHT, DEPTH = 34, 20, 5
CELLS = WIDTH * HEIGHT * DEPTH
EDITOR_TITLE = "new layout"


def read(version: str, lines: list[str]) -> Draft:
    """`lines` follow the header, and are trimmed and not blank."""
    if version not in ("3.0", "6.0"):
        raise BadFile(
            "Kyodai layouts of version 3.0 and 6.0 are read, not {version}.",
            version=repr(version[:20]),
        )
    title, *rows = lines if len(lines) > 1 else ["", *lines]
    grid = "".join(rows)
    if stray := re.search("[^01]", grid):
        raise BadFile(
            "The cells of a Kyodai layout are 0 or 1, but cell {cell, number} is {text}.",
            cell=stray.end(),
            text=repr(stray[0]),
        )
    if len(grid) != CELLS:
        raise BadFile(
            "A Kyodai layout has {cells, number} cells, but the file has {found, number}.",
            cells=CELLS,
            found=len(grid),
        )
    name = title.partition("::")[0].strip()
    return Draft("" if name.lower() == EDITOR_TITLE else name, places_in_grid(grid, WIDTH, HEIGHT))
