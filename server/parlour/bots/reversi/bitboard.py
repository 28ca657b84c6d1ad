"""Moves on sets of squares, as in games/reversi.py but written for speed alone."""

from parlour.games.reversi import BIT, BOARD, INNER_COLUMNS, RAYS

Rays = tuple[tuple[int, int], ...]
"""For each direction from a square: the next square, and all of them to the edge."""


def _rays(name: str, rising: bool) -> Rays:
    return tuple((bits[0], sum(bits)) for _, bits in RAYS[name] if (bits[0] > BIT[name]) == rising)


SQUARE_RAYS = [(_rays(name, rising=True), _rays(name, rising=False)) for name in BIT]


def legal(own: int, rival: int) -> int:
    inner = rival & INNER_COLUMNS
    found = inner + (own << 1 & inner)  # The carry runs along the row.
    run = own >> 1 & inner
    while run:
        run >>= 1
        found |= run
        run &= inner
    for step, lane in ((7, inner), (8, rival), (9, inner)):
        run = own << step & lane
        while run:
            run <<= step
            found |= run
            run &= lane
        run = own >> step & lane
        while run:
            run >>= step
            found |= run
            run &= lane
    return found & (BOARD ^ own ^ rival)


def flips(own: int, rival: int, square: int) -> int:
    """The discs that a move on an empty square turns: none if it is illegal."""
    turned = 0
    rising, falling = SQUARE_RAYS[square]
    for neighbour, ray in rising:
        if rival & neighbour and own & ray:
            stops = ray ^ ray & rival
            before = stops ^ stops - 1
            if own & stops & before:
                turned |= ray & before & rival
    for neighbour, ray in falling:
        if rival & neighbour and own & ray:
            stop = (ray ^ ray & rival).bit_length()
            if own >> stop - 1 & 1:
                turned |= ray >> stop << stop
    return turned


def squares_of(discs: int) -> list[int]:
    squares = []
    while discs:
        square = discs.bit_length() - 1
        squares.append(square)
        discs ^= 1 << square
    return squares
