"""KMahjongg's `.layout`: a picture of each layer, in cells of half a tile."""

import re

from parlour.formats.layouts.draft import BadFile, Draft, places_in_grid
from parlour.phrase import phrase

HEADER = re.compile(r"k?mahjongg-layout-v(.*)", re.IGNORECASE)
NAME = re.compile(r"#\s*name\s*:(.*)", re.IGNORECASE)
SIZE = re.compile(r"([whd])\s*([0-9]{1,9})", re.IGNORECASE | re.ASCII)
NO_SIZE = {
    "w": phrase("The file doesn't give its width, on a line like “w16”."),
    "h": phrase("The file doesn't give its height, on a line like “h16”."),
    "d": phrase("The file doesn't give its number of layers, on a line like “d16”."),
}


def read(version: str, lines: list[str]) -> Draft:
    """`lines` follow the header, and are trimmed and not blank."""
    if version not in ("1.0", "1.1"):
        raise BadFile(
            "KMahjongg layouts of version 1.0 and 1.1 are read, not {version}.",
            version=repr(version[:20]),
        )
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

    for letter, why in NO_SIZE.items():
        if not size.get(letter):
            raise BadFile.saying(why)
    width, height, depth = size["w"], size["h"], size["d"]
    grid = "".join(rows)
    if len(grid) != width * height * depth:
        raise BadFile(
            "A KMahjongg layout of {size} has {cells, number} cells, "
            "but the file has {found, number}.",
            size=f"{width} x {height} x {depth}",
            cells=width * height * depth,
            found=len(grid),
        )
    return Draft(name, places_in_grid(grid, width, height))
