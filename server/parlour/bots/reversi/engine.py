"""Reversi for the search."""

import math
from array import array
from typing import Any

import cython
from cython import (
    cclass,
    cfunc,
    const_int,
    declare,
    exceptval,
    final,
    inline,
    p_int,
    p_uchar,
    p_ulonglong,
)
from cython import int as i32
from cython import ulonglong as u64

from parlour.bots.bits import ONE, WORD, count_of, lowest, mixed
from parlour.bots.budget import Budget
from parlour.bots.memory import Memory
from parlour.bots.reversi.bitboard import CORNERS, Turns, landings
from parlour.bots.reversi.endgame import Endgame, most_possible, odd_quarters
from parlour.bots.reversi.patterns import APPEAL, tables
from parlour.bots.search import (
    DEEPEST,
    GAME_OVER,
    LARGE,
    MEDIUM,
    MOST_MOVES,
    PASS,
    PLIES,
    RIVAL_MOVES,
    SMALL,
    UNIT,
    UNSETTLED,
    Search,
    listed,
)
from parlour.bots.table import INFINITY
from parlour.games.reversi import SQUARES

CODE_WORDS = declare(const_int, 10)
LAST_FEW = declare(const_int, 7)
"""So many empty squares are left to `Endgame`."""
UNITS_PER_STEP = declare(const_int, 8)
"""Of a pattern's weight."""


@final
@cclass
class ReversiSearch(Search):
    discs: p_ulonglong
    """For each ply, the mover's and the rival's."""
    salt: u64
    turns: Turns
    endgame: Endgame
    appeal: p_int
    """By the parity of the empty squares, then by square. The latest refutation has most."""
    squares: p_int
    row_codes: p_ulonglong
    starts: p_int
    weights: p_uchar
    by_discs: p_int

    def __init__(self, state: Any, budget: Budget, memory: Memory) -> None:
        super().__init__(0, 4 * UNIT, budget, memory)
        self.discs = self.uint64s(bytearray(16 * (PLIES + 2)))
        self.discs[0], self.discs[1] = state.discs[state.turn], state.discs[1 - state.turn]
        self.salt, self.turns = memory.salt, Turns()
        self.endgame = Endgame(self.turns)
        self.appeal = self.int32s(array("i", APPEAL * 2))
        self.squares = self.int32s(array("i", APPEAL))
        known = tables()
        self.row_codes = self.uint64s(known.row_codes)
        self.starts, self.by_discs = self.int32s(known.starts), self.int32s(known.by_discs)
        self.weights = self.uint8s(known.weights)

    def name(self, move: int) -> str:
        return SQUARES[move]

    def nodes_to_solve(self) -> float:
        return 30_000 * math.pow(2.2, self.empties(0) - 14)

    def plies_left(self) -> int:
        return self.empties(0)

    @cfunc
    @inline
    @exceptval(check=False)
    def empties(self, ply: i32) -> i32:
        return 64 - count_of(self.discs[2 * ply] | self.discs[2 * ply + 1])

    @cfunc
    @exceptval(check=False)
    def key(self, ply: i32) -> u64:
        return mixed(mixed(self.discs[2 * ply] ^ self.salt) ^ self.discs[2 * ply + 1])

    @cfunc
    @exceptval(check=False)
    def play(self, ply: i32, move: i32) -> i32:
        own, rival = self.discs[2 * ply], self.discs[2 * ply + 1]
        self.sequel = RIVAL_MOVES
        if move != PASS:
            turned = self.turns.flips(own, rival, move)
            own, rival = own | turned | ONE << move, rival ^ turned
        elif not landings(rival, own):
            self.sequel = GAME_OVER
            return (count_of(own) - count_of(rival)) * UNIT
        self.discs[2 * ply + 2], self.discs[2 * ply + 3] = rival, own
        return 0

    @cfunc
    @exceptval(check=False)
    def guess(self, ply: i32) -> i32:
        own, rival = self.discs[2 * ply], self.discs[2 * ply + 1]
        codes, weights, starts = self.row_codes, self.weights, self.starts
        if cython.compiled:  # noqa: SIM108 (a declaration is a statement)
            code = declare(u64[10])  # type: ignore[misc, valid-type]
        else:
            code = [0] * CODE_WORDS
        for at in range(CODE_WORDS):
            code[at] = 0
        for row in range(8):
            mine = (256 * row + (own >> 8 * row & 0xFF)) * CODE_WORDS
            theirs = (256 * row + (rival >> 8 * row & 0xFF)) * CODE_WORDS
            for at in range(CODE_WORDS):
                code[at] += codes[mine + at] + 2 * codes[theirs + at]
        discs = count_of(own | rival)
        phase, total = self.by_discs[2 * discs], self.by_discs[2 * discs + 1]
        for at in range(CODE_WORDS):
            word, first = code[at], 4 * at
            total += weights[phase + starts[first] + (word & 0xFFFF)]
            total += weights[phase + starts[first + 1] + (word >> 16 & 0xFFFF)]
            total += weights[phase + starts[first + 2] + (word >> 32 & 0xFFFF)]
            total += weights[phase + starts[first + 3] + (word >> 48)]
        return total * UNITS_PER_STEP

    @cfunc
    @exceptval(-99_999)
    def list_moves(self, ply: i32, depth: i32) -> i32:
        own, rival, start = self.discs[2 * ply], self.discs[2 * ply + 1], ply * MOST_MOVES
        left = landings(own, rival)
        if not left & left - 1:
            self.moves[start] = lowest(left) if left else PASS
            return 1
        guesses, empties = self.guesses, self.empties(ply)
        odd = odd_quarters(WORD ^ own ^ rival) if depth > DEEPEST else 0
        count = count_of(left)
        for at in range(start, start + count):
            square = lowest(left)
            left &= left - 1
            if depth < 3:
                appeal = self.appeal[64 * (empties & 1) + square]
            else:
                self.nodes += 1
                self.play(ply, square)
                if depth > DEEPEST:
                    appeal = self.appeal_in_a_proof(ply + 1, empties) + 2 * self.squares[square]
                    if odd >> square & 1:
                        appeal += UNIT // 2
                else:
                    appeal = -self.guess(ply + 1)
            self.moves[at] = listed(square, appeal)
        self.guesses = guesses
        return count

    @cfunc
    @inline
    @exceptval(check=False)
    def replies(self, ply: i32) -> i32:
        replies = landings(self.discs[2 * ply], self.discs[2 * ply + 1])
        return count_of(replies) + count_of(replies & CORNERS)

    @cfunc
    @inline
    @exceptval(-99_999)
    def appeal_in_a_proof(self, ply: i32, empties: i32) -> i32:
        """Of the move that led to this ply. A proof is shortest where the rival has few replies."""
        appeal = -5 * UNIT * self.replies(ply)
        if empties >= 11:
            depth = (empties - 14) // 3
            appeal -= self.search(ply, depth, -INFINITY, INFINITY) if depth > 0 else self.guess(ply)
        return appeal

    @cfunc
    @exceptval(check=False)
    def note_refutation(self, ply: i32, move: i32, depth: i32) -> cython.void:
        if move != PASS and depth <= DEEPEST:
            self.appeal[64 * (self.empties(ply) & 1) + move] = 10 + (self.nodes & 0x7FFFFF)

    @cfunc
    @exceptval(check=False)
    def proof_size(self, ply: i32) -> i32:
        empties = self.empties(ply)
        return LARGE if empties >= 12 else MEDIUM if empties >= 9 else SMALL

    @cfunc
    @exceptval(-99_999)
    def settle(self, ply: i32, depth: i32, alpha: i32, beta: i32) -> i32:
        empties = self.empties(ply)
        if depth < empties or (alpha + 1 < beta and empties):
            return UNSETTLED
        own, rival = self.discs[2 * ply], self.discs[2 * ply + 1]
        discs = (beta + UNIT - 1) // UNIT
        if empties > LAST_FEW:
            most = most_possible(own, rival, discs)
            return most * UNIT if most < discs else UNSETTLED
        self.endgame.nodes = 0
        value = self.endgame.solve(own, rival, discs)
        self.nodes += self.endgame.nodes
        return value * UNIT
