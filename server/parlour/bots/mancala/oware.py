"""Oware for the search."""

from typing import Any

from cython import (
    bint,
    cclass,
    cfunc,
    const_int,
    declare,
    exceptval,
    final,
    inline,
    p_int,
    p_ulonglong,
)
from cython import int as i32
from cython import ulonglong as u64

from parlour.bots.bits import mixed
from parlour.bots.budget import Budget
from parlour.bots.mancala.board import BOARD, ROW, MancalaSearch
from parlour.bots.mancala.rows import rows_for
from parlour.bots.memory import Memory
from parlour.bots.search import GAME_OVER, MOST_MOVES, PLIES, RIVAL_MOVES, UNIT, listed

PITS = declare(const_int, 6)
MAJORITY = declare(const_int, 25)
STORE = declare(const_int, 7)
"""Where a row keeps its owner's store."""
WIN = declare(const_int, 200)
"""In stones. Added to a final margin, so that no hope of a wide win outbids a sure one."""
SHORTEST_CYCLE = declare(const_int, 12)
"""A position can return only after every pit was sown."""


@final
@cclass
class OwareSearch(MancalaSearch):
    keys: p_ulonglong
    """Of the game's positions since its latest capture, and then of each ply."""
    past: i32
    """Where ply 0 is in `keys`."""
    quiet: p_int
    """By ply, the moves since the latest capture."""

    def __init__(self, state: Any, budget: Budget, memory: Memory) -> None:
        ring = state.ring[7:] + state.ring[:7] if state.turn else state.ring
        super().__init__(rows_for("oware", PITS), "oware", ring, budget, memory)
        self.past = len(state.seen) - 1
        self.keys = self.uint64s(bytearray(8 * (self.past + PLIES + 2)))
        self.quiet = self.int32s(bytearray(4 * (PLIES + 2)))
        self.quiet[0] = self.past
        for number, seen in enumerate(state.seen):
            rows, seat = (seen[:PITS], seen[PITS:-1]), seen[-1]
            self.set_up(rows[seat], rows[1 - seat])
            self.keys[number] = MancalaSearch.key(self, 0)
        self.board[STORE], self.board[ROW + STORE] = ring[PITS], ring[-1]

    def margin(self, value: int) -> float:
        margin = self.lead + value / UNIT
        return margin - round(margin / WIN) * WIN

    @cfunc
    @exceptval(check=False)
    def key(self, ply: i32) -> u64:
        stores = self.board[ply * BOARD + STORE] << 10 | self.board[ply * BOARD + ROW + STORE]
        # What was proven of a position without a past need not hold for the same with one.
        return self.keys[self.past + ply] ^ mixed(2 * stores + (self.quiet[ply] > 0))

    @cfunc
    @exceptval(check=False)
    def has_past(self, ply: i32) -> bint:
        return self.quiet[ply] > 0

    @cfunc
    @exceptval(-99_999)
    def list_moves(self, ply: i32, depth: i32) -> i32:
        """Captures, and then small sowings, which give the rival least."""
        board, own, start = self.board, ply * BOARD, ply * MOST_MOVES
        fed = board[own + ROW + PITS] > 0
        count: i32 = 0
        for pit in range(PITS):
            stones = board[own + pit]
            if stones < (1 if fed else PITS - pit):
                continue
            appeal = -stones
            if depth >= 4:
                appeal = self.play(ply, pit)
                if self.sequel == RIVAL_MOVES:
                    appeal -= self.guess(ply + 1)
            else:
                target = self.last_place(pit, stones) - PITS - 1
                if target >= 0 and 1 <= board[own + ROW + target] + stones // 12 <= 2:
                    appeal += 100
            self.moves[start + count] = listed(pit, appeal)
            count += 1
        return count

    @cfunc
    @exceptval(check=False)
    def play(self, ply: i32, move: i32) -> i32:
        board, before = self.board, ply * BOARD
        rival, own = before + BOARD, before + BOARD + ROW
        self.sow(ply, move, own)
        gain = self.capture(rival, self.last_place(move, board[before + move]) - PITS - 1)
        board[own + STORE] = board[before + STORE] + gain
        board[rival + STORE] = board[before + ROW + STORE]
        self.quiet[ply + 1] = 0 if gain else self.quiet[ply] + 1
        self.keys[self.past + ply + 1] = MancalaSearch.key(self, ply + 1)

        if board[own + STORE] < MAJORITY and not self.repeats(ply + 1) and self.can_move(rival):
            self.sequel = RIVAL_MOVES
            return gain * UNIT
        self.sequel = GAME_OVER
        gain += board[own + PITS] - board[rival + PITS]
        margin = board[before + STORE] - board[rival + STORE] + gain
        return (gain + (WIN if margin > 0 else -WIN if margin else 0)) * UNIT

    @cfunc
    @inline
    @exceptval(check=False)
    def capture(self, row: i32, last: i32) -> i32:
        """Take the run of twos and threes that ends at pit `last`, unless it is a grand slam."""
        board, before_run = self.board, last
        taken: i32 = 0
        while before_run >= 0 and 2 <= board[row + before_run] <= 3:
            taken += board[row + before_run]
            before_run -= 1
        if taken == board[row + PITS]:
            return 0
        for pit in range(before_run + 1, last + 1):
            board[row + pit] = 0
        board[row + PITS] -= taken
        return taken

    @cfunc
    @inline
    @exceptval(check=False)
    def repeats(self, ply: i32) -> bint:
        now = self.past + ply
        back = SHORTEST_CYCLE + 0
        while back <= self.quiet[ply]:
            if self.keys[now - back] == self.keys[now]:
                return True
            back += 2
        return False

    @cfunc
    @inline
    @exceptval(check=False)
    def can_move(self, row: i32) -> bint:
        if self.board[(row ^ ROW) + PITS]:
            return True
        pit: i32 = 0
        while pit < PITS and self.board[row + pit] < PITS - pit:
            pit += 1
        return pit < PITS
