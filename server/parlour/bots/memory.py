"""What searches remember, and may hand on to the next."""

import mmap
import secrets
from collections.abc import Hashable
from contextlib import suppress
from functools import cache

from parlour.bots.compiled import is_compiled

MEGABYTE = 1 << 20
SMALL_TABLE_BYTES = MEGABYTE // 4
ENDGAME_TABLES = 2
"""Searches under different rules take turns in a worker. A third would take it past 150 MB."""


def zeros(size: int) -> mmap.mmap:
    """So many bytes, which take up no memory until they are used."""
    block = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):  # Only Linux has them.
        block.madvise(mmap.MADV_HUGEPAGE)  # With small pages, each look-up misses the TLB too.
    return block


class Memory:
    def __init__(
        self, table_bytes: int = MEGABYTE // 4, endgame_bytes: int = 0, salt: int = 0
    ) -> None:
        """`table_bytes` is a power of two. `salt` is 64 bits that go into every position's key."""
        self.table = zeros(table_bytes + SMALL_TABLE_BYTES)
        self.endgame_bytes, self.salt = endgame_bytes, salt
        self.searches = 0
        self._endgames: dict[Hashable, mmap.mmap] = {}

    def endgames(self, rules: Hashable) -> mmap.mmap:
        """The table for these rules. A new one takes the place of the one unused for longest."""
        table = self._endgames.pop(rules, None) or zeros(max(self.endgame_bytes, mmap.PAGESIZE))
        self._endgames[rules] = table
        if len(self._endgames) > ENDGAME_TABLES:
            del self._endgames[next(iter(self._endgames))]
        return table


def large_memory(salt: int = 0) -> Memory:
    if not is_compiled():
        return Memory(8 * MEGABYTE, 2 * MEGABYTE, salt)
    memory = Memory(64 * MEGABYTE, 20 * MEGABYTE, salt)
    # Mapping the pages takes longer than a short search may.
    memory.table[:: mmap.PAGESIZE] = bytes(len(memory.table) // mmap.PAGESIZE)
    return memory


@cache
def shared_memory() -> Memory:
    """One for all of a process's searches at full strength, whatever their game.

    Without a secret salt, one could set up a position with the key of another game's.
    """
    return large_memory(secrets.randbits(64))
