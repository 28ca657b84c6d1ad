"""What the Kalah and Oware engines look up: sowings, and the worth of pits and rows."""

from array import array
from functools import cache
from importlib.resources import files
from itertools import product
from math import comb
from typing import NamedTuple

import msgspec

from parlour.bots.mancala.board import COUNTS, ROW

PITS_KNOWN = 6
COUNTS_KNOWN = 20
MOST_ENDGAME_STONES = 24
NODES_PER_ENDGAME = 8
WEIGHTS = files(__package__) / "weights.json"


class Weights(msgspec.Struct):
    """In search UNITs: by a row's features, and by the stones that it threatens."""

    mover: list[int]
    waiter: list[int]
    mover_threat: list[int]
    waiter_threat: list[int]


class Rows(NamedTuple):
    lap: int
    sowings: "array[int]"
    """By pit and stones up to a lap, what each ROW gets. One ends in the gain, one in the place."""
    pit_facts: "array[int]"
    """By pit and stones: its feature, its tally, its aims and openings, and its yield."""
    weights: "array[int]"
    """The mover's FEATURES, then the waiter's."""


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
    """Side by side, so that a row's add up at once: if it is in use, and its waiting moves."""
    return (count > 0) | (count * further if count <= further else 0) << 8


def kalah_threat(pits: int, pit: int, count: int) -> tuple[int, int, int]:
    """As masks, the rival's pits that it aims at and leaves open to aim. Then its own yield."""
    lap = 2 * pits + 1
    last = (pit + count) % lap
    aim = 1 << pits - 1 - last if 0 < count <= lap and last < pits else 0
    return aim, (count in (0, lap)) << pits - 1 - pit, count


def oware_threat(pits: int, pit: int, count: int) -> tuple[int, int, int]:
    last = pit + count - pits
    return 1 << last if 0 <= last < pits else 0, 1 << pit, count + 1 if count in (1, 2) else 0


def sowing(pits: int, path: list[int]) -> list[int]:
    """Places count round from the mover's first pit, stores included."""
    own, rival = ([int(first + pit in path) for pit in range(pits)] for first in (0, pits + 1))
    padding = [0] * (ROW - pits - 2)
    return [
        *own,
        sum(own),
        *padding,
        pits in path,
        *rival,
        sum(rival),
        *padding,
        *(path[-1:] or [0]),
    ]


@cache
def rows_for(name: str, pits: int) -> Rows:
    """`name` is one in the file of weights: `oware`, or `kalah-` and the capture rule."""
    is_oware, places = name == "oware", 2 * pits + 2
    lap = places - (3 if is_oware else 1)
    sowings, facts = array("i"), array("i")
    for pit in range(pits):
        skipped = (pit, pits, places - 1) if is_oware else (places - 1,)
        path = [
            at % places for at in range(pit + 1, pit + 1 + places) if at % places not in skipped
        ]
        for count in range(lap + 1):
            sowings.extend(sowing(pits, path[:count]))
    for pit, count in product(range(pits), range(COUNTS)):
        aims, opens, prey = (oware_threat if is_oware else kalah_threat)(pits, pit, count)
        further = pits - 1 - pit
        facts.extend((pit_feature(further, count), tally(further, count), aims << 16 | opens, prey))
    learnt = learnt_weights()[name]
    weights = learnt.mover + learnt.mover_threat + learnt.waiter + learnt.waiter_threat
    return Rows(lap, sowings, facts, array("i", weights))


@cache
def endgame_costs(pits: int, entries: int) -> tuple[int, ...]:
    """For 1, 2, … stones, while their positions fit the table: the nodes that are worth those."""
    sizes = (comb(stones + 2 * pits, stones) for stones in range(1, MOST_ENDGAME_STONES + 1))
    return tuple(NODES_PER_ENDGAME * size for size in sizes if size <= entries)


@cache
def endgame_ranks(pits: int) -> "array[int]":
    """A pit's part in a position's index, by the stones up to and including that pit.

    This is the combinatorial number system. It leaves no gaps, and puts fewer stones first.
    """
    most = len(endgame_costs(pits, 2**31))
    pairs = product(range(most + 1), range(2 * ROW))
    return array("i", (comb(n + pit, pit + 1) if pit < 2 * pits else 0 for n, pit in pairs))
