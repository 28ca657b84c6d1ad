"""Reversi's last few moves, where a table and a careful order cost more than they save.

Values are in whole discs. Each search only tells whether the value reaches `beta`: it returns a
lower bound if so, and an upper bound if not.
"""

from cython import cclass, cfunc, const_int, const_ulonglong, declare, exceptval, final, inline
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64

from parlour.bots.bits import ONE, WORD, count_of, lowest
from parlour.bots.reversi.bitboard import CORNERS, Turns, landings, stable_discs

NO_VALUE = declare(const_int, -99)
FIRST_QUARTER = declare(const_ulonglong, 0x0F0F0F0F)


@cfunc
@inline
def odd_quarters(empty: u64) -> u64:
    """The last move in a region tends to be the best, so these are tried first."""
    odd: u64 = 0
    for quarter in range(4):
        squares = FIRST_QUARTER << 4 * (quarter & 1) + 16 * (quarter & 2)
        odd |= squares * (count_of(empty & squares) & 1)
    return odd


@cfunc
@inline
def most_possible(own: u64, rival: u64, beta: i32) -> i32:
    """An upper bound from the rival's stable discs, if there is hope of one below beta."""
    if 64 - 2 * count_of(rival) + 8 >= beta:
        return 64
    return 64 - 2 * count_of(stable_discs(rival, own))


@final
@cclass
class Endgame:
    turns: Turns
    nodes: i64

    def __init__(self, turns: Turns) -> None:
        self.turns, self.nodes = turns, 0

    @cfunc
    @exceptval(check=False)
    def solve(self, own: u64, rival: u64, beta: i32) -> i32:
        empty = WORD ^ own ^ rival
        if count_of(empty) > 2:
            return self.last_few(own, rival, beta, odd_quarters(empty))
        if count_of(empty) == 2:
            return self.last_two(own, rival, beta, empty)
        return self.last_one(own, lowest(empty)) if empty else 2 * count_of(own) - 64

    @cfunc
    @exceptval(check=False)
    def last_few(self, own: u64, rival: u64, beta: i32, odd: u64) -> i32:
        empty = WORD ^ own ^ rival
        if count_of(empty) == 3:
            return self.last_three(own, rival, beta, odd)
        best = most_possible(own, rival, beta)
        if best < beta:
            return best
        left = landings(own, rival)
        if not left:
            if landings(rival, own):
                return -self.last_few(rival, own, 1 - beta, odd)
            return count_of(own) - count_of(rival)
        best = NO_VALUE
        while left:
            squares = left & odd or left
            square = lowest(squares & CORNERS or squares)
            left ^= ONE << square
            turned = self.turns.flips(own, rival, square)
            self.nodes += 1
            mine, rest = own | turned | ONE << square, odd ^ self.turns.quarter(square)
            best = max(best, -self.last_few(rival ^ turned, mine, 1 - beta, rest))
            if best >= beta:
                break
        return best

    @cfunc
    @exceptval(check=False)
    def last_three(self, own: u64, rival: u64, beta: i32, odd: u64) -> i32:
        left = empty = WORD ^ own ^ rival
        best = NO_VALUE + 0
        while left:
            square = lowest(left & odd or left)
            left ^= ONE << square
            turned = self.turns.flips(own, rival, square)
            if turned:
                self.nodes += 1
                mine, rest = own | turned | ONE << square, empty ^ ONE << square
                best = max(best, -self.last_two(rival ^ turned, mine, 1 - beta, rest))
                if best >= beta:
                    break
        if best != NO_VALUE:
            return best
        if landings(rival, own):
            return -self.last_three(rival, own, 1 - beta, odd)
        return count_of(own) - count_of(rival)

    @cfunc
    @inline
    @exceptval(check=False)
    def last_two(self, own: u64, rival: u64, beta: i32, empty: u64) -> i32:
        first, second = lowest(empty), lowest(empty & empty - 1)
        best = self.either(own, rival, beta, first, second)
        if best != NO_VALUE:
            return best
        best = self.either(rival, own, 1 - beta, first, second)
        return -best if best != NO_VALUE else count_of(own) - count_of(rival)

    @cfunc
    @inline
    @exceptval(check=False)
    def either(self, own: u64, rival: u64, beta: i32, first: i32, second: i32) -> i32:
        """NO_VALUE if neither of the last two squares is open to `own`."""
        best = NO_VALUE + 0
        turned = self.turns.flips(own, rival, first)
        if turned:
            best = -self.last_one(rival ^ turned, second)
            if best >= beta:
                return best
        turned = self.turns.flips(own, rival, second)
        return max(best, -self.last_one(rival ^ turned, first)) if turned else best

    @cfunc
    @inline
    @exceptval(check=False)
    def last_one(self, own: u64, square: i32) -> i32:
        self.nodes += 1
        margin = 2 * count_of(own) - 63
        turned = self.turns.last_flips(own, square)
        if turned:
            return margin + 2 * turned + 1
        turned = self.turns.last_flips(WORD ^ own ^ ONE << square, square)
        return margin - 2 * turned - 1 if turned else margin
