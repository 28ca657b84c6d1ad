"""Kalah for the search, with all its options."""

from collections.abc import Sequence
from functools import lru_cache

from parlour.bots.budget import Budget
from parlour.bots.mancala.rows import MancalaSearch, Rows, Sowing, learnt_weights
from parlour.bots.search import UNIT
from parlour.games.kalah import CaptureRule, State

Position = tuple[int, int]
"""The mover's row and the rival's."""


class KalahRows(Rows):
    def skipped(self, pit: int) -> tuple[int, ...]:
        return (2 * self.pits + 1,)

    def in_order(self, counts: list[int]) -> tuple[Sowing, ...]:
        """Extra turns, then what may capture, then the rest, each from the store outwards."""
        again, capturing, rest = [], [], []
        for pit in range(self.pits - 1, -1, -1):
            if counts[pit]:
                sowing = self.sowings[pit][counts[pit]]
                last = sowing[3]
                if last == self.pits:
                    again.append(sowing)
                elif last < self.pits and not counts[last]:
                    capturing.append(sowing)
                else:
                    rest.append(sowing)
        return (*again, *capturing, *rest)

    def threat(self, pit: int, count: int) -> tuple[int, int, int]:
        lap = 2 * self.pits + 1
        last = (pit + count) % lap
        aim = self._facing(last) if 0 < count <= lap and last < self.pits else 0
        return aim, self._facing(pit) if count in (0, lap) else 0, count << pit * self.width

    def _facing(self, pit: int) -> int:
        return self.mask << (self.pits - 1 - pit) * self.width


@lru_cache(maxsize=2)
def rows_for(pits: int, width: int, capture: CaptureRule) -> KalahRows:
    return KalahRows(pits, width, learnt_weights()[f"kalah-{capture}"])


class KalahSearch(MancalaSearch[Position]):
    PROBCUT_MARGIN = 2 * UNIT

    def __init__(self, state: State, budget: Budget) -> None:
        pits = len(state.ring) // 2 - 1
        own, rival = state.ring[: pits + 1], state.ring[pits + 1 :]
        if state.turn:
            own, rival = rival, own
        self.rows = rows = rows_for(pits, (sum(state.ring) + 1).bit_length(), state.capture)
        self._captures = state.capture != "never"
        self._captures_nothing = state.capture == "always"
        self._for_finishing = int(state.finisher_wins_tie)
        """A sliver of a stone, which tips only a tie."""
        super().__init__((rows.pack(own[:-1]), rows.pack(rival[:-1])), own[-1] - rival[-1], budget)

    def moves(self, position: Position, depth: int) -> Sequence[Sowing]:
        return self.rows.moves[position[0]]

    def play(self, position: Position, move: Sowing) -> tuple[int, Position | None, bool]:
        rows = self.rows
        own, rival = position
        to_own, to_rival, gain, last, _ = move
        own += to_own
        rival += to_rival
        if last < rows.pits and own >> last * rows.width & rows.mask == 1 and self._captures:
            facing = (rows.pits - 1 - last) * rows.width
            taken = rival >> facing & rows.mask
            if taken or self._captures_nothing:
                own -= 1 << last * rows.width
                rival -= taken << facing
                gain += taken + 1
        if not own or not rival:
            gain += own % rows.mask - rival % rows.mask
            return gain * UNIT + self._for_finishing, None, False
        if last == rows.pits:
            return gain * UNIT, (own, rival), True
        return gain * UNIT, (rival, own), False

    def seconds_to_solve(self) -> float:
        stones = sum(self.root) % self.rows.mask
        in_a_second = 24 * (6 / self.rows.pits) ** 0.7
        return float(1.7 ** (stones - in_a_second))
