"""Judges a position by looking up what lies on its lines, edges and corners.

A pattern's squares are the digits of a number in base 3: empty, the mover's, the rival's. All 38
numbers are kept side by side in one integer, the `code`, so that a move updates them in one sum.
"""

import lzma
import struct
from functools import cache
from importlib.resources import files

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
SQUARE_CODES = [
    sum(
        3 ** squares.index(square) << 16 * place
        for place, (_, squares) in enumerate(PATTERNS)
        if square in squares
    )
    for square in range(64)
]
CODE_BYTES = 2 * len(PATTERNS)
split_code = struct.Struct(f"<{len(PATTERNS)}H").unpack


def code_of(discs: int) -> int:
    """The code of a board with only these discs, as the mover's. The rival's count twice."""
    code = 0
    while discs:
        square = discs.bit_length() - 1
        code += SQUARE_CODES[square]
        discs ^= 1 << square
    return code


def phase_of(discs: int) -> int:
    return min(max(discs - 5, 0) * PHASES // 60, PHASES - 1)


@cache
def tables() -> list[tuple[list[bytes], int]]:
    """By the number of discs on the board: each pattern's weights, and what to add to their sum."""
    with WEIGHTS.open("rb") as packed, lzma.open(packed) as file:
        phases = [[file.read(3 ** len(shape)) for shape in SHAPES] for _ in range(PHASES)]
        biases = file.read()
    weights = [[phase[kind] for kind, _ in PATTERNS] for phase in phases]
    zeros = ZERO * (len(PATTERNS) + 1)
    return [(weights[phase_of(discs)], bias - zeros) for discs, bias in enumerate(biases)]
