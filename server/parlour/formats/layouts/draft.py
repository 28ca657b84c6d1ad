"""What the three readers share."""

from typing import NamedTuple

from parlour.games.mahjong.shape import Place
from parlour.phrase import Explained, Phrase


class BadFile(Explained, ValueError):
    """No layout of it can be read."""


class Draft(NamedTuple):
    """A layout as its file has it, not yet checked."""

    name: str
    places: list[Place]
    fault: Phrase | None = None
    """Why it couldn't be read, where the rest of its file could."""


def places_in_grid(grid: str, width: int, height: int) -> list[Place]:
    """A `1` is a tile's top left corner. The grid runs by rows, then by layers."""
    return [
        (at % width, at // width % height, at // (width * height))
        for at, cell in enumerate(grid)
        if cell == "1"
    ]
