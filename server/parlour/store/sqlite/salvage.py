"""Reading what is left of a damaged file."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from parlour.store.sqlite.tables import Tables
from parlour.store.store import ABSENT

LONGEST_GAP = 50_000
"""A scan gives up after this many consecutive rowids that lead to a damaged page."""


def ends_inside_a_page(file: Path, page_size: int) -> bool:
    return file.stat().st_size % page_size > 0


@contextmanager
def copy_of_whole_pages(file: Path, page_size: int) -> Iterator[Path]:
    """SQLite would fill a cut page with zeros, and its records could then pass for sound."""
    with TemporaryDirectory(prefix="parlour-") as folder:
        copy = Path(shutil.copyfile(file, Path(folder, file.name)))
        os.truncate(copy, copy.stat().st_size // page_size * page_size)
        with suppress(FileNotFoundError):
            shutil.copyfile(f"{file}-wal", f"{copy}-wal")
        yield copy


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
            found = {*self._rowids, *self._scan_indexes()}
            self._keys = {key for key in found if isinstance(key, str)}  # Zeros read as nulls.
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
