"""What Kalah and Oware share: two rows of pits, sowing, and a guess at what they are worth."""

from collections.abc import Sequence
from hashlib import shake_128
from typing import Any

from cython import cclass, cfunc, const_int, declare, exceptval, final, inline, p_int, p_ulonglong
from cython import int as i32
from cython import ulonglong as u64

from parlour.bots.bits import WORD, lowest, mixed
from parlour.bots.budget import Budget
from parlour.bots.memory import Memory
from parlour.bots.search import PLIES, UNIT, Search
from parlour.games.kalah import PIT_NAMES

ROW = declare(const_int, 16)
"""The numbers that a row takes: its pits, then their total."""
BOARD = declare(const_int, 32)
"""The mover's row, then the rival's. So `row ^ ROW` is the row across."""
COUNTS = declare(const_int, 32)
"""A pit is judged as if it had fewer stones than this."""

# Where each kind of feature starts among a seat's weights. Those of single pits come first.
BY_STONES = declare(const_int, 120)
BY_PITS_IN_USE = declare(const_int, 152)
BY_WAITING_MOVES = declare(const_int, 159)
BY_THREAT = declare(const_int, 231)
FEATURES = declare(const_int, 247)


@cclass
class MancalaSearch(Search):
    pits: i32
    """In each row. Places count round from the mover's first pit, stores included."""
    lap: i32
    """The stones that go once round."""
    board: p_int
    """A BOARD for each ply."""
    sowings: p_int
    pit_facts: p_int
    weights: p_int
    multipliers: p_ulonglong

    def __init__(
        self, rows: Any, rules: str, ring: Sequence[int], budget: Budget, memory: Memory
    ) -> None:
        """`rows` is from `rows_for`, and `ring` starts with the mover's first pit."""
        self.pits = pits = len(ring) // 2 - 1
        super().__init__(ring[pits] - ring[-1], 2 * UNIT, budget, memory)
        self.lap = rows.lap
        self.sowings = self.int32s(rows.sowings)
        self.pit_facts = self.int32s(rows.pit_facts)
        self.weights = self.int32s(rows.weights)
        self.board = self.int32s(bytearray(4 * BOARD * (PLIES + 2)))
        # They differ by the rules, so that all games can share one table.
        seed = f"{rules} {memory.salt}".encode()
        self.multipliers = self.uint64s(bytearray(shake_128(seed).digest(8 * BOARD)))
        self.set_up(ring[:pits], ring[pits + 1 : -1])

    def set_up(self, own: Sequence[int], rival: Sequence[int]) -> None:
        for pit in range(self.pits):
            self.board[pit], self.board[ROW + pit] = own[pit], rival[pit]
        self.board[self.pits], self.board[ROW + self.pits] = sum(own), sum(rival)

    def name(self, move: int) -> str:
        return PIT_NAMES[move]

    @final
    @cfunc
    @inline
    @exceptval(check=False)
    def stones(self, ply: i32) -> i32:
        return self.board[ply * BOARD + self.pits] + self.board[ply * BOARD + ROW + self.pits]

    @final
    @cfunc
    @inline
    @exceptval(check=False)
    def sowing(self, pit: i32, count: i32) -> i32:
        """Where in `sowings` the last lap is."""
        while count > self.lap:
            count -= self.lap
        return (pit * (self.lap + 1) + count) * BOARD

    @final
    @cfunc
    @inline
    @exceptval(check=False)
    def last_place(self, pit: i32, count: i32) -> i32:
        return self.sowings[self.sowing(pit, count) + BOARD - 1]

    @final
    @cfunc
    @inline
    @exceptval(check=False)
    def sow(self, ply: i32, pit: i32, own: i32) -> i32:
        """Write the next ply, with the sower's row at `own`. Returns the stones for the store."""
        board, sowings, pits = self.board, self.sowings, self.pits
        before, rival = ply * BOARD, own ^ ROW
        count = board[before + pit]
        sowing = self.sowing(pit, count)
        for at in range(pits + 1):
            board[own + at] = board[before + at] + sowings[sowing + at]
            board[rival + at] = board[before + ROW + at] + sowings[sowing + ROW + at]
        board[own + pit] -= count
        board[own + pits] -= count
        gain = sowings[sowing + ROW - 1]
        while count > self.lap:
            count -= self.lap
            sowing = self.sowing(pit, self.lap)
            for at in range(pits + 1):
                board[own + at] += sowings[sowing + at]
                board[rival + at] += sowings[sowing + ROW + at]
            gain += sowings[sowing + ROW - 1]
        return gain

    @cfunc
    @exceptval(check=False)
    def key(self, ply: i32) -> u64:
        board, multipliers, start = self.board, self.multipliers, ply * BOARD
        total: u64 = 0
        for pit in range(self.pits):
            total += board[start + pit] * multipliers[pit]
            total += board[start + ROW + pit] * multipliers[ROW + pit]
        return mixed(total & WORD)

    @cfunc
    @exceptval(check=False)
    def guess(self, ply: i32) -> i32:
        return self.worth(ply * BOARD, 0) + self.worth(ply * BOARD + ROW, FEATURES)

    @final
    @cfunc
    @inline
    @exceptval(check=False)
    def facts(self, row: i32, pit: i32) -> i32:
        return (pit * COUNTS + min(self.board[row + pit], COUNTS - 1)) * 4

    @final
    @cfunc
    @inline
    @exceptval(check=False)
    def worth(self, row: i32, start: i32) -> i32:
        """By the weights from `start`: of its pits, its totals, and the stones it threatens."""
        facts, weights = self.pit_facts, self.weights
        worth: i32 = 0
        tally: i32 = 0
        targets: i32 = 0
        for pit in range(self.pits):
            at = self.facts(row, pit)
            worth += weights[start + facts[at]]
            tally += facts[at + 1]
            targets |= facts[at + 2]
        targets &= targets >> 16
        prey: i32 = 0
        while targets:
            prey += facts[self.facts(row ^ ROW, lowest(targets)) + 3]
            targets &= targets - 1
        stones = self.board[row + self.pits]
        # A waiting move gives the rival nothing.
        waiting = min(stones // 3, 5) * 12 + min(tally >> 9, 11)
        return (
            worth
            + weights[start + BY_STONES + min(stones, 31)]
            + weights[start + BY_PITS_IN_USE + min(tally & 0xFF, 6)]
            + weights[start + BY_WAITING_MOVES + waiting]
            + weights[start + BY_THREAT + min(prey, 15)]
        )
