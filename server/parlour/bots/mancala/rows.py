"""What Kalah and Oware share: a row of pits as one integer, and a guess from the two rows."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, partial
from importlib.resources import files
from typing import TypeVar

import msgspec

from parlour.bots.memo import Memo
from parlour.bots.search import Search
from parlour.games.kalah import PIT_NAMES

PositionT = TypeVar("PositionT", bound=tuple[int, ...])
"""Begins with the mover's row and the rival's."""
Sowing = tuple[int, int, int, int, int]
"""What it adds to the mover's row, the rival's and the store, where it ends, and the pit's index.

Places count round from the mover's first pit, stores included.
"""
Summary = tuple[int, int, int, int]
"""A row's worth to a seat that is to move and to one that waits, its `aims` and its `prey`."""

PITS_KNOWN = 6
COUNTS_KNOWN = 20
ROW_FEATURES = PITS_KNOWN * COUNTS_KNOWN + 32 + 7 + 6 * 12
THREATS_KNOWN = 16
WEIGHTS = files(__package__) / "weights.json"


class Weights(msgspec.Struct):
    """In search UNITs: by a row's features, and by the stones that it threatens."""

    mover: list[int]
    waiter: list[int]
    mover_threat: list[int]
    waiter_threat: list[int]


@cache
def learnt_weights() -> dict[str, Weights]:
    return msgspec.json.decode(WEIGHTS.read_bytes(), type=dict[str, Weights])


def pit_feature(further: int, count: int) -> int:
    """For a pit with `further` pits after it in its row."""
    if further >= PITS_KNOWN:
        # A far pit is judged as the last known one, with stones that reach just as far.
        count, further = count and max(count + PITS_KNOWN - 1 - further, 1), PITS_KNOWN - 1
    return further * COUNTS_KNOWN + min(count, COUNTS_KNOWN - 1)


def tally(further: int, count: int) -> int:
    """A pit's part in its row's totals, which are kept side by side so that they add up at once."""
    waiting_moves = count * further if count <= further else 0
    return count | (count > 0) << 10 | waiting_moves << 20


def row_features(totals: int) -> list[int]:
    """The stones in all, the pits in use, and the scope for moves that give nothing away."""
    stones, in_use, waiting_moves = totals & 1023, totals >> 10 & 1023, totals >> 20
    start = PITS_KNOWN * COUNTS_KNOWN
    return [
        start + min(stones, 31),
        start + 32 + min(in_use, 6),
        start + 39 + min(stones // 3, 5) * 12 + min(waiting_moves // 2, 11),
    ]


class Rows(ABC):
    """All that can be worked out from one row alone, kept from one search to the next."""

    def __init__(self, pits: int, width: int, weights: Weights) -> None:
        """Each pit takes `width` bits: enough that all the stones together stay below `mask`."""
        self.pits = pits
        self.width = width
        self.mask = (1 << width) - 1
        self._shifts = range(0, pits * width, width)
        self._weights = weights
        self.mover_threat, self.waiter_threat = (
            [threat[min(stones, THREATS_KNOWN - 1)] for stones in range(self.mask)]
            for threat in (weights.mover_threat, weights.waiter_threat)
        )
        self.sowings = [Memo(partial(self._sowing, pit)) for pit in range(pits)]
        self.moves = Memo(lambda row: self.in_order(self.unpack(row)))
        self.summaries = Memo(self._summarise)
        # Rows are too many to stay cached, but their halves are few.
        middle = pits // 2
        self._first_half = (1 << middle * width) - 1
        self._halves = [
            Memo(partial(self._part, part)) for part in (range(middle), range(middle, pits))
        ]
        self._totals = Memo(lambda totals: self._worth(row_features(totals)))

    @abstractmethod
    def skipped(self, pit: int) -> tuple[int, ...]:
        """The places that a sowing from this pit passes over."""

    @abstractmethod
    def in_order(self, counts: list[int]) -> tuple[Sowing, ...]:
        """The row's moves, the likeliest first."""

    @abstractmethod
    def threat(self, pit: int, count: int) -> tuple[int, int, int]:
        """The rival's pits that this one aims at, those it leaves open to aim, and its own yield.

        The first two are masks, and the third is in the pit's place in a row.
        """

    def pack(self, counts: Sequence[int]) -> int:
        return sum(count << shift for count, shift in zip(counts, self._shifts, strict=True))

    def unpack(self, row: int) -> list[int]:
        mask = self.mask
        return [row >> shift & mask for shift in self._shifts]

    def _sowing(self, pit: int, count: int) -> Sowing:
        pits, skipped = self.pits, self.skipped(pit)
        ring = [0] * (2 * pits + 2)
        ring[pit], last = -count, pit
        while count:
            last = (last + 1) % len(ring)
            if last not in skipped:
                ring[last] += 1
                count -= 1
        return self.pack(ring[:pits]), self.pack(ring[pits + 1 : -1]), ring[pits], last, pit

    def _worth(self, features: list[int]) -> tuple[int, int]:
        mover, waiter = self._weights.mover, self._weights.waiter
        return sum([mover[at] for at in features]), sum([waiter[at] for at in features])

    def _part(self, pits: range, row: int) -> tuple[int, ...]:
        counts = self.unpack(row)
        features = []
        totals = aims = exposed = prey = 0
        for pit in pits:
            further, count = self.pits - 1 - pit, counts[pit]
            features.append(pit_feature(further, count))
            totals += tally(further, count)
            aim, opening, catch = self.threat(pit, count)
            aims, exposed, prey = aims | aim, exposed | opening, prey | catch
        return *self._worth(features), totals, aims, exposed, prey

    def _summarise(self, row: int) -> Summary:
        first = row & self._first_half
        a, b = self._halves[0][first], self._halves[1][row ^ first]
        mover, waiter = self._totals[a[2] + b[2]]
        return mover + a[0] + b[0], waiter + a[1] + b[1], (a[3] | b[3]) & (a[4] | b[4]), a[5] | b[5]


class MancalaSearch(Search[PositionT, Sowing]):
    rows: Rows

    def guess(self, position: PositionT) -> int:
        rows = self.rows
        own, _, own_aims, own_prey = rows.summaries[position[0]]
        _, rival, rival_aims, rival_prey = rows.summaries[position[1]]
        # The remainder adds up a row's pits, as casting out nines adds up digits.
        mover = own + rows.mover_threat[(own_aims & rival_prey) % rows.mask]
        return mover + rival + rows.waiter_threat[(rival_aims & own_prey) % rows.mask]

    def name(self, move: Sowing) -> str:
        return PIT_NAMES[move[4]]
