"""Kalah for the search, with all its options."""

import math
from bisect import bisect
from typing import Any

from cython import bint, cclass, cfunc, const_int, declare, exceptval, final, p_int, p_ushort
from cython import int as i32

from parlour.bots.budget import Budget
from parlour.bots.mancala.board import BOARD, ROW, MancalaSearch
from parlour.bots.mancala.rows import endgame_costs, endgame_ranks, rows_for
from parlour.bots.memory import Memory
from parlour.bots.search import (
    DEEPEST,
    GAME_OVER,
    LARGE,
    MEDIUM,
    MOST_MOVES,
    MOVES_AGAIN,
    NODES_BETWEEN_LOOKS,
    PLIES,
    RIVAL_MOVES,
    UNIT,
    UNSETTLED,
    listed,
)
from parlour.bots.table import INFINITY

FAR_FROM_THE_END = declare(const_int, 14)
"""In stones beyond the endgame table. There a proof orders its moves by shallow searches."""


@final
@cclass
class KalahSearch(MancalaSearch):
    captures: bint
    captures_nothing: bint
    for_finishing: i32
    """A sliver of a stone, which tips only a tie."""
    endgames: p_ushort
    """INFINITY plus the value, or 0 until it is first needed. See `endgame_ranks` for the order."""
    ranks: p_int
    costs: tuple[int, ...]
    reach: i32
    """Positions of up to so many stones are left to `endgames`."""

    def __init__(self, state: Any, budget: Budget, memory: Memory) -> None:
        half = len(state.ring) // 2
        ring = state.ring[half:] + state.ring[:half] if state.turn else state.ring
        rules = f"kalah {half} {state.capture} {state.finisher_wins_tie}"
        self.costs = endgame_costs(half - 1, memory.endgame_bytes // 2)
        super().__init__(rows_for(f"kalah-{state.capture}", half - 1), rules, ring, budget, memory)
        self.captures = state.capture != "never"
        self.captures_nothing = state.capture == "always"
        self.for_finishing = int(state.finisher_wins_tie)
        self.endgames = self.uint16s(memory.endgames(rules))
        self.ranks = self.int32s(endgame_ranks(self.pits))

    def count_from(self, nodes: int) -> None:
        """The endgame table grows with the search, so that filling it never takes most of that."""
        MancalaSearch.count_from(self, nodes)
        self.reach = bisect(self.costs, max(nodes, NODES_BETWEEN_LOOKS))

    def nodes_to_solve(self) -> float:
        stones = min(self.stones(0) * math.pow(self.pits / 6, 0.7), 200)
        return 50_000 * math.pow(1.54, stones - 28)

    @cfunc
    @exceptval(-99_999)
    def list_moves(self, ply: i32, depth: i32) -> i32:
        """Extra turns, then captures, then the rest, each from the store outwards."""
        board, pits, own, start = self.board, self.pits, ply * BOARD, ply * MOST_MOVES
        count: i32 = 0
        guesses, beyond = self.guesses, self.stones(ply) - self.reach
        for pit in range(pits):
            stones = board[own + pit]
            if not stones:
                continue
            last = self.last_place(pit, stones)
            appeal: i32 = 0
            if depth > DEEPEST and beyond >= FAR_FROM_THE_END:
                gain, shallow = self.play(ply, pit), 1 + (beyond - FAR_FROM_THE_END) // 3
                appeal = self.follow(ply, gain, self.sequel, shallow, -INFINITY, INFINITY)
                appeal += UNIT if last == pits else 0
            elif last == pits:
                appeal = 10_000
            elif depth >= 4:
                appeal = self.play(ply, pit)
                if self.sequel == RIVAL_MOVES:
                    appeal -= self.guess(ply + 1)
            elif last < pits and self.captures and (not board[own + last] or stones == self.lap):
                appeal = 1 + board[own + ROW + pits - 1 - last]
            self.moves[start + count] = listed(pit, appeal)
            count += 1
        self.guesses = guesses
        return count

    @cfunc
    @exceptval(check=False)
    def play(self, ply: i32, move: i32) -> i32:
        board, pits = self.board, self.pits
        last = self.last_place(move, board[ply * BOARD + move])
        own = (ply + 1) * BOARD + (0 if last == pits else ROW)
        rival = own ^ ROW
        gain = self.sow(ply, move, own)
        if last < pits and board[own + last] == 1 and self.captures:
            facing = rival + pits - 1 - last
            if board[facing] or self.captures_nothing:
                gain += board[facing] + 1
                board[own + pits] -= 1
                board[rival + pits] -= board[facing]
                board[own + last] = board[facing] = 0
        if not board[own + pits] or not board[rival + pits]:
            self.sequel = GAME_OVER
            return (gain + board[own + pits] - board[rival + pits]) * UNIT + self.for_finishing
        self.sequel = MOVES_AGAIN if last == pits else RIVAL_MOVES
        return gain * UNIT

    @cfunc
    @exceptval(-99_999)
    def settle(self, ply: i32, depth: i32, alpha: i32, beta: i32) -> i32:
        stones = self.stones(ply)
        most = stones * UNIT + self.for_finishing
        if depth > 0 and most <= alpha:
            return most
        if depth > 0 and -most >= beta:
            return -most
        return self.endgame(ply) if stones <= self.reach else UNSETTLED

    @cfunc
    @exceptval(-99_999)
    def endgame(self, ply: i32) -> i32:
        """The value from the table. What is missing there is worked out by plain minimax."""
        board, pits, own = self.board, self.pits, ply * BOARD
        index: i32 = 0
        so_far: i32 = 0
        far_side: i32 = board[own + pits]
        for pit in range(pits):
            so_far += board[own + pit]
            far_side += board[own + ROW + pit]
            index += self.ranks[so_far * BOARD + pit] + self.ranks[far_side * BOARD + pits + pit]
        if self.endgames[index]:
            return self.endgames[index] - INFINITY
        if ply >= PLIES:
            return UNSETTLED
        if self.nodes > self._next_look:
            self.look_at_the_clock()

        best = -INFINITY
        for pit in range(pits):
            if board[own + pit]:
                self.nodes += 1
                value = self.play(ply, pit)
                sequel = self.sequel
                if sequel != GAME_OVER:
                    rest = self.endgame(ply + 1)
                    if rest == UNSETTLED:
                        return UNSETTLED
                    value += rest if sequel == MOVES_AGAIN else -rest
                best = max(best, value)
        self.endgames[index] = best + INFINITY
        return best

    @cfunc
    @exceptval(check=False)
    def proof_size(self, ply: i32) -> i32:
        return LARGE if self.stones(ply) - self.reach >= FAR_FROM_THE_END else MEDIUM
