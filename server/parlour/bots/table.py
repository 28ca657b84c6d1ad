"""The transposition table: what is known of a position, by its 64-bit key.

An entry is one word. From the low end it has 16 bits for each bound, then 8 each for the depth,
the move to try first, the cost of the search and its age. Zero says that nothing is known.
"""

import cython
from cython import bint, cclass, cfunc, const_int, declare, exceptval, final, inline, p_ulonglong
from cython import int as i32
from cython import longlong as i64
from cython import ulonglong as u64

from parlour.bots.arrays import Arrays
from parlour.bots.bits import WORD
from parlour.bots.memory import SMALL_TABLE_BYTES, Memory

INFINITY = declare(const_int, 30_000)
PROVEN = declare(const_int, 255)
"""The depth of an entry that rests on no guess."""
NO_MOVE = declare(const_int, 127)
BUCKET = declare(const_int, 8)
"""In words: four keys with their entries, which fill one cache line."""


@cfunc
@inline
def field(entry: u64, shift: i32, mask: i32) -> i32:
    bits: i32 = entry >> shift & mask
    return bits


@cfunc
@inline
def low_of(entry: u64) -> i32:
    return field(entry, 0, 0xFFFF) - INFINITY


@cfunc
@inline
def high_of(entry: u64) -> i32:
    return INFINITY - field(entry, 16, 0xFFFF)


@cfunc
@inline
def depth_of(entry: u64) -> i32:
    return field(entry, 32, 0xFF)


@cfunc
@inline
def move_of(entry: u64) -> i32:
    return field(entry, 40, 0xFF) ^ NO_MOVE


@cfunc
@inline
def cost_of(entry: u64) -> i32:
    return field(entry, 48, 0xFF)


@final
@cclass
class Table(Arrays):
    _words: p_ulonglong
    _mask: u64
    _small_start: u64
    _small_mask: u64
    _age: i32

    def __init__(self, memory: Memory) -> None:
        super().__init__()
        self._words = self.uint64s(memory.table)
        self._small_start = (len(memory.table) - SMALL_TABLE_BYTES) // 8
        self._mask = self._small_start - BUCKET
        self._small_mask = SMALL_TABLE_BYTES // 8 - BUCKET
        memory.searches += 1
        self._age = memory.searches & 0xFF

    @cfunc
    @inline
    @exceptval(check=False)
    def bucket(self, key: u64, is_small: bint) -> u64:
        """Small searches have a part of their own, which stays in the processor's cache."""
        return self._small_start + (key & self._small_mask) if is_small else key & self._mask

    @cfunc
    @inline
    @exceptval(check=False)
    def find(self, bucket: u64, key: u64) -> u64:
        for at in range(0, 8, 2):
            if self._words[bucket + at] == key:
                # What is still of use stays young, so a search in slices keeps its costly parts.
                age: u64 = self._age
                self._words[bucket + at + 1] = self._words[bucket + at + 1] & WORD >> 8 | age << 56
                return self._words[bucket + at + 1]
        return 0

    @cfunc
    @exceptval(check=False)
    def keep(
        self, bucket: u64, key: u64, low: i32, high: i32, depth: i32, move: i32, nodes: i64
    ) -> cython.void:
        """In place of the position's own entry, or else of the one that is worth least."""
        cost: i32 = 1
        while nodes > 1:
            cost, nodes = cost + 1, nodes >> 1
        place, least = bucket, INFINITY + 0
        for at in range(0, 8, 2):
            old = self._words[bucket + at + 1]
            if self._words[bucket + at] == key:
                if depth_of(old) == PROVEN:
                    if depth < PROVEN and cost < cost_of(old):
                        return
                    if depth == PROVEN:
                        low, high = max(low, low_of(old)), min(high, high_of(old))
                place, cost = bucket + at, max(cost, cost_of(old))
                break
            worth = cost_of(old) - 2 * (self._age - field(old, 56, 0xFF) & 0xFF) if old else -999
            if worth < least:
                place, least = bucket + at, worth
        entry: u64 = self._age << 16 | cost << 8 | move ^ NO_MOVE
        self._words[place] = key
        self._words[place + 1] = (
            (entry << 8 | depth) << 16 | INFINITY - high
        ) << 16 | low + INFINITY
