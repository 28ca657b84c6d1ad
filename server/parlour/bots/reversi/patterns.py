"""Judges a position by looking up what lies on its lines, edges and corners.

A pattern's squares are the digits of a number in base 3: empty, the mover's, the rival's. All 38
numbers are kept side by side, as the `code`, so that a whole row of discs is added in one sum.
"""

import lzma
from array import array
from functools import cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

SHAPES = tuple(
    tuple((int(name[1]) - 1) * 8 + "abcdefgh".index(name[0]) for name in shape.split())
    for shape in (
        "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
        "a1 b1 c1 a2 b2 c2 a3 b3 c3",
        "a2 b2 c2 d2 e2 f2 g2 h2",
        "a3 b3 c3 d3 e3 f3 g3 h3",
        "a4 b4 c4 d4 e4 f4 g4 h4",
        "a1 b2 c3 d4 e5 f6 g7 h8",
        "b1 c2 d3 e4 f5 g6 h7",
        "c1 d2 e3 f4 g5 h6",
        "d1 e2 f3 g4 h5",
        "e1 f2 g3 h4",
    )
)
CORNER_APPEAL = ((9, 2, 7, 6), (2, 0, 3, 4), (7, 3, 8, 5), (6, 4, 5, 0))
APPEAL = [CORNER_APPEAL[min(y, 7 - y)][min(x, 7 - x)] for y in range(8) for x in range(8)]
"""How often a square is the best move, by rank."""
PHASES = 6
STEPS_PER_DISC = 4
ZERO = 128
"""A weight is a byte: ZERO + STEPS_PER_DISC * discs."""
WEIGHTS = files(__package__) / "weights.xz"
"""For each phase each shape's table, then a weight for each number of discs on the board."""


def images(shape: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The shape under the board's eight symmetries."""
    transposed = tuple(square % 8 * 8 + square // 8 for square in shape)
    return [
        tuple(square ^ mirror for square in squares)
        for squares in (shape, transposed)
        for mirror in (0, 7, 56, 63)
    ]


PATTERNS = [
    (kind, squares)
    for kind, shape in enumerate(SHAPES)
    for squares in {frozenset(image): image for image in images(shape)}.values()
]
STARTS = (0, *accumulate(3 ** len(shape) for shape in SHAPES))
"""Of each shape's table among a phase's weights. The last is their size."""
CODE = 40
"""The numbers in a code, 16 bits each: one for each pattern, and two to fill the last word."""


class Tables(NamedTuple):
    row_codes: "array[int]"
    """By row and byte: the code of a board with only those discs. The rival's count twice."""
    starts: "array[int]"
    """Of each pattern's table among a phase's weights."""
    weights: bytearray
    by_discs: "array[int]"
    """By the number of discs: where its phase starts, and what to add to the weights' sum."""


def phase_of(discs: int) -> int:
    return min(max(discs - 5, 0) * PHASES // 60, PHASES - 1)


def row_codes() -> "array[int]":
    codes = array("Q")
    for row in range(8):
        sums = [0]
        for square in range(8 * row, 8 * row + 8):
            digits = sum(
                3 ** squares.index(square) << 16 * place
                for place, (_, squares) in enumerate(PATTERNS)
                if square in squares
            )
            sums += [code + digits for code in sums]
        codes.extend(
            code >> shift & 2**64 - 1 for code in sums for shift in range(0, 16 * CODE, 64)
        )
    return codes


@cache
def tables() -> Tables:
    learnt, size = lzma.decompress(WEIGHTS.read_bytes()), STARTS[-1]
    # Each phase ends in a 0, which the spare numbers of a code look up.
    weights = bytearray().join(learnt[at * size : (at + 1) * size] + b"\0" for at in range(PHASES))
    starts = array("i", [STARTS[kind] for kind, _ in PATTERNS] + [size] * (CODE - len(PATTERNS)))
    by_discs = array("i")
    for discs, bias in enumerate(learnt[PHASES * size :]):
        by_discs.extend((phase_of(discs) * (size + 1), bias - ZERO * (len(PATTERNS) + 1)))
    return Tables(row_codes(), starts, weights, by_discs)
