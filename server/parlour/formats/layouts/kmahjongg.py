"""KMahjongg's `.layout`: a picture of each layer, in cells of half a tile."""

import re

from parlour.formats.layouts.draft import BadFile, Draft, places_in_grid

HEADER = re.compile(r"k?mahjongg-layout-v(.*)", re.IGNORECASE)
NAME = re.compile(r"#\s*name\s*:(.*)", re.IGNORECASE)
SIZE = re.compile(r"([whd])\s*([0-9]{1,9})", re.IGNORECASE | re.ASCII)


def read(version: str, lines: list[str]) -> Draft:
    """`lines` follow the header, and are trimmed and not blank."""
    if version not in ("1.0", "1.1"):
        raise BadFile(f"KMahjongg layouts of version 1.0 and 1.1 are read, not {version[:20]!r}.")
    size = {"w": 32, "h": 16, "d": 5} if version == "1.0" else {}
    name = ""
    rows = []
    for line in lines:
        if named := NAME.match(line):
            name = named[1]
        elif sized := SIZE.fullmatch(line):
            size[sized[1].lower()] = int(sized[2])
        elif not line.startswith("#"):
            rows.append(line)

    for letter, measure in (("w", "width"), ("h", "height"), ("d", "number of layers")):
        if not size.get(letter):
            raise BadFile(f"The file doesn't give its {measure}, on a line like “{letter}16”.")
    width, height, depth = size["w"], size["h"], size["d"]
    grid = "".join(rows)
    if len(grid) != width * height * depth:
        raise BadFile(
            f"A KMahjongg layout of {width} x {height} x {depth} has {width * height * depth:,} "
            f"cells, but the file has {len(grid):,}."
        )
    return Draft(name, places_in_grid(grid, width, height))
