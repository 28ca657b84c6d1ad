"""Reversi for the search."""

from collections.abc import Callable, Sequence
from operator import getitem

from parlour.bots.budget import Budget
from parlour.bots.memo import Memo
from parlour.bots.reversi import patterns
from parlour.bots.reversi.bitboard import flips, legal, squares_of
from parlour.bots.reversi.patterns import CODE_BYTES, SQUARE_CODES, code_of, split_code
from parlour.bots.search import DEEPEST, UNIT, Search
from parlour.games.reversi import BOARD, SQUARES, State

Position = tuple[int, int, int, int]
"""The mover's discs and the rival's, and the pattern code as each of them sees it."""

UNITS_PER_STEP = UNIT // patterns.STEPS_PER_DISC
LAST_PLIES = 6
"""So near the end, a table and a careful order of moves cost more than they save."""
QUARTERS = (0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32)
CORNER_APPEAL = ((9, 2, 7, 6), (2, 0, 3, 4), (7, 3, 8, 5), (6, 4, 5, 0))
APPEAL = [CORNER_APPEAL[min(y, 7 - y)][min(x, 7 - x)] for y in range(8) for x in range(8)]
"""How often a square is the best move, by rank."""
CODES = Memo(code_of)
_look_up: Callable[[bytes, int], int] = getitem


class ReversiSearch(Search[Position, int]):
    PROBCUT_MARGIN = 4 * UNIT

    def __init__(self, state: State, budget: Budget) -> None:
        own, rival = state.discs[::-1] if state.turn else state.discs
        self._tables = patterns.tables()
        self._appeal = [APPEAL[:] for _ in range(2)]
        """For odd and even plies. The square that last refuted a move ranks highest."""
        self._refutations = max(APPEAL)
        codes = code_of(own), code_of(rival)
        root = (own, rival, codes[0] + 2 * codes[1], codes[1] + 2 * codes[0])
        super().__init__(root, 0, budget)

    def moves(self, position: Position, depth: int) -> Sequence[int]:
        squares = squares_of(legal(position[0], position[1]))
        if len(squares) < 2:
            return squares
        if depth < 3:
            appeal = self._appeal[(position[0] | position[1]).bit_count() & 1]
            squares.sort(key=appeal.__getitem__, reverse=True)
            return squares
        ranked = []
        for square in squares:
            after = self.play(position, square)[1]
            worth = self.guess(after)
            if depth > DEEPEST:
                # A proof is shortest where the rival has fewest replies.
                worth += 3 * UNIT * legal(after[0], after[1]).bit_count()
            ranked.append((worth, square))
        self.nodes += len(ranked)
        ranked.sort()
        return [square for _, square in ranked]

    def play(self, position: Position, move: int) -> tuple[int, Position, bool]:
        own, rival, code, rival_code = position
        turned = flips(own, rival, move)
        placed, change = SQUARE_CODES[move], CODES[turned]
        after = (
            rival ^ turned,
            own | turned | 1 << move,
            rival_code + placed + placed + change,
            code + placed - change,
        )
        return 0, after, False

    def guess(self, position: Position) -> int:
        weights, bias = self._tables[(position[0] | position[1]).bit_count()]
        entries = split_code(position[2].to_bytes(CODE_BYTES, "little"))
        return sum(map(_look_up, weights, entries), bias) * UNITS_PER_STEP

    def name(self, move: int) -> str:
        return SQUARES[move]

    def seconds_to_solve(self) -> float:
        empties = 64 - (self.root[0] | self.root[1]).bit_count()
        return float(2.5 ** (empties - 16))

    def without_a_move(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        own, rival, code, rival_code = position
        if legal(rival, own):
            return -self.search((rival, own, rival_code, code), depth, -beta, -alpha)
        return (own.bit_count() - rival.bit_count()) * UNIT

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        own, rival, _, _ = position
        empty = BOARD ^ own ^ rival
        if empty.bit_count() > LAST_PLIES or depth < empty.bit_count():
            value = super().search(position, depth, alpha, beta)
            if value >= beta and (move := self.best_move(position)) is not None:
                self._refutations += 1
                self._appeal[empty.bit_count() & 1][move] = self._refutations
            return value
        # The last move in a region tends to be the best, so odd regions come first.
        odd = sum([quarter for quarter in QUARTERS if (empty & quarter).bit_count() & 1])
        squares = sorted(squares_of(empty), key=lambda s: (odd >> s & 1, APPEAL[s]), reverse=True)
        return self._finish(own, rival, squares, alpha // UNIT, -(-beta // UNIT)) * UNIT

    def _finish(
        self, own: int, rival: int, empties: list[int], alpha: int, beta: int, passed: bool = False
    ) -> int:
        """Plain alpha-beta to the end of the game, in whole discs."""
        best = -65
        for square in empties:
            if turned := flips(own, rival, square):
                self.nodes += 1
                mine, theirs = own | turned | 1 << square, rival ^ turned
                rest = empties.copy()
                rest.remove(square)
                if len(rest) != 1:
                    value = -self._finish(theirs, mine, rest, -beta, -alpha)
                else:
                    self.nodes += 1
                    value = 2 * mine.bit_count() - 63
                    if turned := flips(theirs, mine, rest[0]):
                        value -= 2 * turned.bit_count() + 1
                    elif turned := flips(mine, theirs, rest[0]):
                        value += 2 * turned.bit_count() + 1
                if value > best:
                    if value >= beta:
                        return value
                    best = value
                    if value > alpha:
                        alpha = value
        if best > -65:
            return best
        if passed:
            return own.bit_count() - rival.bit_count()
        return -self._finish(rival, own, empties, -beta, -alpha, passed=True)
