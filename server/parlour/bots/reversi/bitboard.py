"""Moves on sets of squares, as in games/reversi.py but written for speed alone."""

from cython import (
    cclass,
    cfunc,
    const_ulonglong,
    declare,
    exceptval,
    final,
    inline,
    p_uchar,
    p_ulonglong,
)
from cython import int as i32
from cython import ulonglong as u64

from parlour.bots.arrays import Arrays
from parlour.bots.bits import EACH_BYTE, WORD
from parlour.bots.reversi.lines import lines

INNER_COLUMNS = declare(const_ulonglong, 0x7E7E7E7E7E7E7E7E)
INNER_ROWS = declare(const_ulonglong, 0x00FFFFFFFFFFFF00)
CORNERS = declare(const_ulonglong, 0x8100000000000081)
COLUMN_TO_BYTE = declare(const_ulonglong, 0x0102040810204080)


@cfunc
@inline
def beyond_runs(own: u64, lane: u64, step: i32) -> u64:
    """The squares just beyond each run in `lane` that starts next to `own`, in both directions."""
    up, down = own << step & lane, own >> step & lane
    up |= up << step & lane
    down |= down >> step & lane
    pairs_up, pairs_down = lane << step & lane, lane >> step & lane
    up |= up << 2 * step & pairs_up
    down |= down >> 2 * step & pairs_down
    up |= up << 2 * step & pairs_up
    down |= down >> 2 * step & pairs_down
    return up << step | down >> step


@cfunc
def landings(own: u64, rival: u64) -> u64:
    """Where `own` may move."""
    inner = rival & INNER_COLUMNS
    found = beyond_runs(own, inner, 1) | beyond_runs(own, rival, 8)
    found |= beyond_runs(own, inner, 7) | beyond_runs(own, inner, 9)
    return found & (WORD ^ own ^ rival)


@cfunc
@inline
def full_lines(taken: u64, inner: u64, step: i32) -> u64:
    """The squares at either end of a line, and those of lines without an empty square."""
    up = down = WORD ^ taken
    up |= up << step & inner
    down |= down >> step & inner
    pairs_up, pairs_down = inner << step & inner, inner >> step & inner
    for _ in range(3):
        up |= up << 2 * step & pairs_up
        down |= down >> 2 * step & pairs_down
    return WORD ^ (up | down) & inner


@cfunc
def stable_discs(own: u64, rival: u64) -> u64:
    """Some of `own` that can never turn: each of their lines is full, or anchored beside them."""
    taken, inner = own | rival, INNER_COLUMNS & INNER_ROWS
    across, upright = full_lines(taken, INNER_COLUMNS, 1), full_lines(taken, INNER_ROWS, 8)
    rising, falling = full_lines(taken, inner, 7), full_lines(taken, inner, 9)
    stable: u64 = 0
    while True:
        more = own & (across | stable << 1 | stable >> 1) & (upright | stable << 8 | stable >> 8)
        more &= (rising | stable << 7 | stable >> 7) & (falling | stable << 9 | stable >> 9)
        if more == stable:
            return stable
        stable = more


@cfunc
@inline
def column_byte(discs: u64, x: i32) -> u64:
    return ((discs >> x & EACH_BYTE) * COLUMN_TO_BYTE & WORD) >> 56


@cfunc
@inline
def diagonal_byte(discs: u64, diagonal: u64) -> u64:
    return ((discs & diagonal) * EACH_BYTE & WORD) >> 56


@final
@cclass
class Turns(Arrays):
    """Finds the discs that a move turns, without a branch. See `Lines` for the tables."""

    ends: p_uchar
    between: p_uchar
    last_turns: p_uchar
    masks: p_ulonglong
    columns: p_ulonglong

    def __init__(self) -> None:
        super().__init__()
        known = lines()
        self.ends, self.between = self.uint8s(known.ends), self.uint8s(known.between)
        self.last_turns = self.uint8s(known.last_turns)
        self.masks, self.columns = self.uint64s(known.masks), self.uint64s(known.columns)

    @cfunc
    @inline
    @exceptval(check=False)
    def quarter(self, square: i32) -> u64:
        return self.masks[3 * square + 2]

    @cfunc
    @inline
    @exceptval(check=False)
    def on_line(self, own: u64, rival: u64, place: i32) -> u64:
        return self.between[256 * place + (self.ends[256 * place + rival] & own)]

    @cfunc
    @inline
    @exceptval(check=False)
    def on_diagonal(self, own: u64, rival: u64, x: i32, diagonal: u64) -> u64:
        turned = self.on_line(diagonal_byte(own, diagonal), diagonal_byte(rival, diagonal), x)
        return turned * EACH_BYTE & diagonal

    @cfunc
    @inline
    @exceptval(check=False)
    def flips(self, own: u64, rival: u64, square: i32) -> u64:
        """For an empty square. There are none if the move is illegal."""
        x, row = square & 7, square & 56
        column = self.on_line(column_byte(own, x), column_byte(rival, x), square >> 3)
        return (
            self.on_line(own >> row, rival >> row & 0xFF, x) << row
            | self.columns[column] << x
            | self.on_diagonal(own, rival, x, self.masks[3 * square])
            | self.on_diagonal(own, rival, x, self.masks[3 * square + 1])
        )

    @cfunc
    @inline
    @exceptval(check=False)
    def last_flips(self, own: u64, square: i32) -> i32:
        """How many, for the only empty square."""
        counts, x, y = self.last_turns, square & 7, square >> 3
        return (
            counts[256 * x + (own >> 8 * y & 0xFF)]
            + counts[256 * y + column_byte(own, x)]
            + counts[256 * x + diagonal_byte(own, self.masks[3 * square])]
            + counts[256 * x + diagonal_byte(own, self.masks[3 * square + 1])]
        )
