"""What the bitboards look up about a line of eight squares, which they gather into a byte."""

from array import array
from functools import cache
from itertools import product
from typing import NamedTuple


class Lines(NamedTuple):
    """The first three are by the new disc's place on the line, and then by a byte."""

    ends: bytearray
    """From the rival's discs: the squares just beyond their runs."""
    between: bytearray
    """From those of them that are the mover's: the discs that turn."""
    last_turns: bytearray
    """From the mover's discs, if all others are the rival's: how many turn."""
    masks: "array[int]"
    """By square: its two diagonals and its quarter of the board."""
    columns: "array[int]"
    """A byte spread over column a."""


def _ends(place: int, rival: int) -> int:
    ends = 0
    for step in (-1, 1):
        at = place + step
        while 0 < at < 7 and rival >> at & 1:
            at += step
        if at != place + step:
            ends |= 1 << at
    return ends


def _between(place: int, ends: int) -> int:
    below, above = ends & (1 << place) - 1, ends >> place + 1 << place + 1
    turned = (1 << place) - (1 << below.bit_length()) if below else 0
    return turned | ((above & -above) - (2 << place) if above else 0)


def _masks(x: int, y: int) -> list[int]:
    masks = [0] * 3
    for j, i in product(range(8), repeat=2):
        holds = (i - x == j - y, i - x == y - j, (i // 4, j // 4) == (x // 4, y // 4))
        masks = [mask | held << 8 * j + i for mask, held in zip(masks, holds, strict=True)]
    return masks


@cache
def lines() -> Lines:
    cases = list(product(range(8), range(256)))
    return Lines(
        bytearray(_ends(place, byte) for place, byte in cases),
        bytearray(_between(place, byte) for place, byte in cases),
        bytearray(_between(place, byte).bit_count() for place, byte in cases),
        array("Q", (mask for square in range(64) for mask in _masks(square % 8, square // 8))),
        array("Q", (sum((byte >> y & 1) << 8 * y for y in range(8)) for byte in range(256))),
    )
