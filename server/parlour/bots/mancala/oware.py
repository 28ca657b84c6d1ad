"""Oware for the search."""

from collections.abc import Sequence
from functools import cache

from parlour.bots.budget import Budget
from parlour.bots.mancala.rows import MancalaSearch, Rows, Sowing, learnt_weights
from parlour.bots.search import UNIT
from parlour.games.oware import HALF, MAJORITY, PITS, STORES, State

Position = tuple[int, int, int, int, int]
"""The mover's row and the rival's, their stores, and the mover's seat."""

WIDTH = 6
MASK = (1 << WIDTH) - 1
WIN = 200
"""In stones. Added to a final margin, so that no hope of a wide win outbids a sure one."""


class OwareRows(Rows):
    def skipped(self, pit: int) -> tuple[int, ...]:
        return (pit, *STORES)

    def in_order(self, counts: list[int]) -> tuple[Sowing, ...]:
        """Small sowings first, which give the rival least."""
        pits = sorted(range(PITS - 1, -1, -1), key=counts.__getitem__)
        return tuple([self.sowings[pit][counts[pit]] for pit in pits if counts[pit]])

    def threat(self, pit: int, count: int) -> tuple[int, int, int]:
        last = pit + count - PITS
        aim = MASK << last * WIDTH if 0 <= last < PITS else 0
        return aim, MASK << pit * WIDTH, count + 1 << pit * WIDTH if count in (1, 2) else 0


@cache
def oware_rows() -> OwareRows:
    return OwareRows(PITS, WIDTH, learnt_weights()["oware"])


class OwareSearch(MancalaSearch[Position]):
    PROBCUT_MARGIN = 2 * UNIT

    def __init__(self, state: State, budget: Budget) -> None:
        self.rows = oware_rows()
        stores = [state.ring[store] for store in STORES]
        seen = [self._position(position, stores) for position in state.seen]
        self._seen = set(seen)
        """In the game, and on the way from the root to the position in hand."""
        root = seen[-1]
        super().__init__(root, root[2] - root[3], budget)

    def _position(self, seen: bytes, stores: list[int]) -> Position:
        rows, seat = (self.rows.pack(seen[:PITS]), self.rows.pack(seen[PITS:-1])), seen[-1]
        return rows[seat], rows[1 - seat], stores[seat], stores[1 - seat], seat

    def moves(self, position: Position, depth: int) -> Sequence[Sowing]:
        moves, rival = self.rows.moves[position[0]], position[1]
        if not rival:
            return [move for move in moves if move[1]]
        for move in moves:
            last = move[3] - HALF
            if last >= 0 and 2 <= rival + move[1] >> last * WIDTH & MASK <= 3:
                return [move, *[other for other in moves if other is not move]]
        return moves

    def play(self, position: Position, move: Sowing) -> tuple[int, Position | None, bool]:
        own, rival, store, rival_store, seat = position
        own += move[0]
        rival += move[1]
        gain = 0
        if move[3] >= HALF:
            shift, left = (move[3] - HALF) * WIDTH, rival
            while shift >= 0 and 2 <= (taken := left >> shift & MASK) <= 3:
                left -= taken << shift
                gain += taken
                shift -= WIDTH
            if left:
                rival = left
            else:
                gain = 0  # A grand slam.
        after = (rival, own, rival_store, store + gain, 1 - seat)
        if store + gain >= MAJORITY or after in self._seen or not (own or self.moves(after, 1)):
            gain += own % MASK - rival % MASK
            margin = store - rival_store + gain
            return (gain + (WIN if margin > 0 else -WIN if margin else 0)) * UNIT, None, False
        return gain * UNIT, after, False

    def margin(self, value: int) -> float:
        margin = super().margin(value)
        return margin - round(margin / WIN) * WIN

    def search(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        if position in self._seen:
            return super().search(position, depth, alpha, beta)
        self._seen.add(position)
        try:
            return super().search(position, depth, alpha, beta)
        finally:
            self._seen.remove(position)
