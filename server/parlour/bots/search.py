"""Alpha-beta for two seats and no secrets. A subclass supplies the game.

A position's value is the margin that its mover has yet to gain, in UNITs, so that positions which
differ only in what is already scored can share an entry of the transposition table. Positions lie
on the subclass's stack, and are named by their ply: playing a move at one ply writes the next.

Only what can run out of time may raise, which it signals by -99_999. The rest is not checked.
"""

import math

import cython
from cython import bint, cclass, cfunc, const_int, declare, exceptval, final, inline, p_int
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64

from parlour.bots.arrays import Arrays
from parlour.bots.budget import Budget, OutOfTime
from parlour.bots.memory import Memory
from parlour.bots.table import INFINITY, NO_MOVE, PROVEN, Table, depth_of, high_of, low_of, move_of

UNIT = declare(const_int, 32)
"""One stone or disc."""
DEEPEST = declare(const_int, 100)
TO_THE_END = declare(const_int, 1000)
"""The depth of a search that is to rest on no guess."""
PLIES = declare(const_int, 250)
"""The height of the stacks. A line that gets this long ends in a guess."""
MOST_MOVES = declare(const_int, 64)
PASS = declare(const_int, 64)
NODES_BETWEEN_LOOKS = declare(const_int, 4096)
"""At the clock. Uncompiled, it is a sixteenth of that."""
UNSETTLED = declare(const_int, 99_999)
SELECTIVE_DEPTH = declare(const_int, 3)
"""From here on, lines that look bad are searched less deeply."""

# The size of a search, beside the cost of a look-up in main memory.
SMALL = declare(const_int, 0)
MEDIUM = declare(const_int, 1)
LARGE = declare(const_int, 2)

# What follows a move.
RIVAL_MOVES = declare(const_int, 0)
MOVES_AGAIN = declare(const_int, 1)
GAME_OVER = declare(const_int, 2)


@cfunc
@inline
def listed(move: i32, appeal: i32) -> i32:
    """A move as `list_moves` writes it. The greatest is tried first."""
    return appeal * 128 + move


@cclass
class Search(Arrays):
    """From one position of a game that is not over."""

    budget: Budget
    nodes = declare(i64, visibility="readonly")
    guesses = declare(i64, visibility="readonly")
    """Counts the estimates used. A value is exact if this did not rise during its search."""
    lead = declare(i32, visibility="readonly")
    """The margin that the first mover has scored already, in stones or discs."""
    root = declare(i32, visibility="public")
    """The ply that the methods for Python start from."""
    sequel: i32
    """What follows the move that was played last."""
    moves: p_int
    """MOST_MOVES for each ply."""
    table: Table
    doubt: i32
    """How much a search of depth 4 may differ from one of half that depth."""
    _next_look: i64

    def __init__(self, lead: int, doubt: int, budget: Budget, memory: Memory) -> None:
        super().__init__()
        self.lead, self.doubt, self.budget = lead, doubt, budget
        self.guesses = self.root = self.sequel = 0
        self.count_from(0)
        self.moves = self.int32s(bytearray(4 * MOST_MOVES * (PLIES + 1)))
        self.table = Table(memory)

    # What a game supplies.

    @cfunc
    @exceptval(-99_999)
    def list_moves(self, ply: i32, depth: i32) -> i32:
        """Write them into `moves`, and say how many. More depth is worth a more careful order."""
        raise NotImplementedError

    @cfunc
    @exceptval(check=False)
    def play(self, ply: i32, move: i32) -> i32:
        """Write the next ply, set `sequel`, and return the mover's gain."""
        raise NotImplementedError

    @cfunc
    @exceptval(check=False)
    def guess(self, ply: i32) -> i32:
        raise NotImplementedError

    @cfunc
    @exceptval(check=False)
    def key(self, ply: i32) -> u64:
        raise NotImplementedError

    @cfunc
    @exceptval(-99_999)
    def settle(self, ply: i32, depth: i32, alpha: i32, beta: i32) -> i32:
        """What `search` would return, if the game can prove it by a shorter way, or UNSETTLED."""
        return UNSETTLED

    @cfunc
    @exceptval(check=False)
    def has_past(self, ply: i32) -> bint:
        """Whether the way to the position can change its value."""
        return False

    @cfunc
    @exceptval(check=False)
    def proof_size(self, ply: i32) -> i32:
        return MEDIUM

    @cfunc
    @exceptval(check=False)
    def note_refutation(self, ply: i32, move: i32, depth: i32) -> cython.void:
        pass

    def name(self, move: int) -> str:
        """In the game's notation."""
        raise NotImplementedError

    def nodes_to_solve(self) -> float:
        """A rough forecast, which about three in four positions of real games keep to."""
        return math.inf

    def plies_left(self) -> int:
        """A search this deep sees the end of every line, or as much of it as any will."""
        return DEEPEST

    def margin(self, value: int) -> float:
        """The final margin that a value foretells for the first mover, in stones or discs."""
        return self.lead + value / UNIT

    # What Python may ask about the root.

    def limit_to(self, budget: Budget) -> None:
        self.budget = budget

    def used(self) -> float:
        """The share of the budget that is gone."""
        return self.budget.used(self.nodes)

    def count_from(self, nodes: int) -> None:
        """To go on from an earlier search. The clock is not looked at before some work is done."""
        self.nodes = nodes
        self._next_look = nodes + NODES_BETWEEN_LOOKS // (1 if cython.compiled else 16)

    def legal(self) -> list[int]:
        """The likeliest first."""
        count = self.list_moves(self.root, 1)
        return [self.pick(self.root, tried, count) for tried in range(count)]

    def estimate(self) -> int:
        return self.guess(self.root)

    def identity(self) -> int:
        """The same for the same position, among searches with one Memory."""
        return self.key(self.root)

    def remembered(self) -> int:
        """The move that the table would try first, or NO_MOVE."""
        key = self.key(self.root)
        large = self.table.find(self.table.bucket(key, False), key)
        return move_of(large or self.table.find(self.table.bucket(key, True), key))

    def value_of(self, move: i32, depth: i32, alpha: i32, beta: i32) -> int:
        """Like `search`. Raises OutOfTime."""
        self.nodes += 1
        gain = self.play(self.root, move)
        return self.follow(self.root, gain, self.sequel, depth + (move == PASS), alpha, beta)

    def advance(self, move: i32) -> tuple[int, int]:
        """Move the root on, and return the mover's gain and the sequel."""
        gain = self.play(self.root, move)
        self.root += 1
        return gain, self.sequel

    # The search itself.

    @final
    @cfunc
    @exceptval(-99_999)
    def search(self, ply: i32, depth: i32, alpha: i32, beta: i32) -> i32:
        """The value if it lies between alpha and beta, else a bound on it."""
        value = self.settle(ply, depth, alpha, beta)
        if value != UNSETTLED:
            return value
        if depth <= 0 or ply >= PLIES:
            self.guesses += 1
            return self.guess(ply)
        if self.nodes > self._next_look:
            self.look_at_the_clock()

        key = self.key(ply)
        size = self.proof_size(ply) if depth > DEEPEST else SMALL if depth < 3 else MEDIUM
        bucket = self.table.bucket(key, size == SMALL)
        entry = self.table.find(bucket, key)
        if depth_of(entry) >= min(depth, PROVEN):
            low, high = low_of(entry), high_of(entry)
            if low >= beta or high <= alpha or low == high:
                self.guesses += depth_of(entry) < PROVEN
                return low if low >= beta else high

        guesses, nodes = self.guesses, self.nodes
        selective: bint = alpha + 1 == beta and SELECTIVE_DEPTH <= depth <= DEEPEST
        if selective:
            value = self.probcut(ply, depth, beta)
        elif size == LARGE:
            value = self.cut_by_table(ply, beta)
        if value != UNSETTLED:
            return value
        self.guesses = guesses

        # Often the remembered move settles it, and the others are never listed.
        first = best_move = move = move_of(entry)
        best, floor = -INFINITY, alpha
        tried: i32 = 0
        picked: i32 = 0
        count: i32 = 0
        while True:
            if tried or first == NO_MOVE:
                if not count:
                    count = self.list_moves(ply, depth)
                if picked == count:
                    break
                move = self.pick(ply, picked, count)
                picked += 1
                if move == first:
                    continue

            guesses_before_move = self.guesses
            self.nodes += 1
            gain = self.play(ply, move)
            sequel = self.sequel
            # Later moves need only be shown no better: by a narrow search, or a shallow one.
            value = INFINITY
            if selective and tried >= 2 and not gain and sequel == RIVAL_MOVES:
                value = self.follow(ply, gain, sequel, depth - 1, alpha, beta)
            elif tried and alpha + 1 < beta and depth > 1:
                value = self.follow(ply, gain, sequel, depth, alpha, alpha + 1)
            if value > alpha:
                value = self.follow(ply, gain, sequel, depth + (move == PASS), alpha, beta)
            tried += 1
            if value > best:
                best = value
                if value > alpha:
                    alpha, best_move = value, move
                    if value >= beta:
                        if self.guesses == guesses_before_move:
                            self.guesses = guesses  # This move alone is the proof.
                        self.note_refutation(ply, move, depth)
                        break

        if self.guesses != guesses:
            depth = min(depth, DEEPEST)
        else:
            depth = 0 if self.has_past(ply) else PROVEN
        low, high = best if best > floor else -INFINITY, best if best < beta else INFINITY
        self.table.keep(bucket, key, low, high, depth, best_move, self.nodes - nodes)
        return best

    @final
    @cfunc
    @inline
    @exceptval(-99_999)
    def follow(self, ply: i32, gain: i32, sequel: i32, depth: i32, alpha: i32, beta: i32) -> i32:
        """The value of the move just played. An extra turn doesn't count as a ply of depth."""
        if sequel == RIVAL_MOVES:
            return gain - self.search(ply + 1, depth - 1, gain - beta, gain - alpha)
        if sequel == MOVES_AGAIN:
            return gain + self.search(ply + 1, depth, alpha - gain, beta - gain)
        return gain

    @final
    @cfunc
    @inline
    @exceptval(check=False)
    def pick(self, ply: i32, picked: i32, count: i32) -> i32:
        """The most appealing of the listed moves that are left. Sorting them all would be waste."""
        moves, start = self.moves, ply * MOST_MOVES
        best = moves[start + picked]
        for at in range(start + picked + 1, start + count):
            best, moves[at] = max(best, moves[at]), min(best, moves[at])
        return best & 127

    @final
    @cfunc
    @exceptval(-99_999)
    def probcut(self, ply: i32, depth: i32, beta: i32) -> i32:
        """A bound, if a shallow search ends too far from beta to need a deep one."""
        shallow = depth // 4 * 2 + depth % 2  # Half as deep, and ending on the same seat.
        doubt = self.doubt * (depth + 4) // 8
        value = UNSETTLED + 0
        if self.guess(ply) >= beta:
            if self.search(ply, shallow, beta + doubt - 1, beta + doubt) >= beta + doubt:
                value = beta
        elif self.search(ply, shallow, beta - doubt - 1, beta - doubt) < beta - doubt:
            value = beta - 1
        return value

    @final
    @cfunc
    @exceptval(-99_999)
    def cut_by_table(self, ply: i32, beta: i32) -> i32:
        """A bound, if the table has proof that some move reaches beta."""
        for at in range(self.list_moves(ply, 1)):
            value = self.play(ply, self.moves[ply * MOST_MOVES + at] & 127)
            if self.sequel != GAME_OVER:
                key = self.key(ply + 1)
                entry = self.table.find(self.table.bucket(key, False), key)
                if depth_of(entry) < PROVEN:
                    continue
                value += low_of(entry) if self.sequel == MOVES_AGAIN else -high_of(entry)
            if value >= beta:
                return value
        return UNSETTLED

    @final
    @cfunc
    @exceptval(-99_999)
    def look_at_the_clock(self) -> i32:
        self.count_from(self.nodes)
        if self.used() >= 1:
            raise OutOfTime
        return 0
