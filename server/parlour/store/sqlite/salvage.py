"""Reading what is left of a damaged file."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from parlour.store.sqlite.tables import Tables
from parlour.store.store import ABSENT

LONGEST_GAP = 50_000
"""A scan gives up after this many consecutive rowids that lead to a damaged page."""


class Salvage:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._rowids: dict[str, int] = {}
        self._keys: set[str] | None = None

    def value(self, key: str) -> bytes:
        """Like `Tables.value`, but it tries other ways before it gives up on a damaged page."""
        try:
            return self._tables.value(key)
        except sqlite3.DatabaseError:
            with suppress(sqlite3.DatabaseError):
                query = "SELECT value FROM records WHERE rowid = ? AND key = ?"
                if values := self._tables.column(query, self._rowids.get(key), key):
                    return bytes(values[0])
            with suppress(sqlite3.DatabaseError):
                if self._tables.column("SELECT 1 FROM erased WHERE key = ?", key):
                    return ABSENT
            raise

    def find_keys(self) -> set[str]:
        """The first call scans whole tables, so it is for commands and not for a server."""
        if self._keys is None:
            self._rowids = dict(self._scan_records())
            self._keys = {*self._rowids, *self._scan_indexes()}
        return self._keys

    def _scan_records(self) -> Iterator[tuple[str, int]]:
        """A row at a time, so as to step over the damaged pages."""
        query = "SELECT key, rowid FROM records WHERE rowid >= ? ORDER BY rowid LIMIT 1"
        start = gap = 0
        while gap < LONGEST_GAP:
            try:
                row = self._tables.execute(query, (start,)).fetchone()
            except sqlite3.DatabaseError:
                start, gap = start + 1, gap + 1
                continue
            if row is None:
                return
            yield row
            start, gap = row[1] + 1, 0

    def _scan_indexes(self) -> Iterator[str]:
        """From each end up to the damage. They can name a record whose own page is lost."""
        for table, order in (("records", "key {0}"), ("scores", "name {0}, key {0}")):
            for direction in ("ASC", "DESC"):
                with suppress(sqlite3.DatabaseError):
                    query = f"SELECT key FROM {table} ORDER BY {order.format(direction)}"
                    yield from (key for (key,) in self._tables.execute(query))
