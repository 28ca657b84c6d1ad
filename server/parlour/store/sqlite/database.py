"""The connection to the file, and transactions on it. All of it runs in one thread."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TypeVar

from parlour.store.problems import DISK_FULL, NOTHING_TO_SAVE
from parlour.store.sqlite.errors import CutShort, diagnose, is_damage
from parlour.store.sqlite.file_guard import FileGuard
from parlour.store.sqlite.salvage import copy_of_whole_pages, ends_inside_a_page
from parlour.store.sqlite.tables import LAST_TABLE, SCHEMA, Tables
from parlour.store.store import FORMAT, Damaged, StoreError

T = TypeVar("T")
Item = TypeVar("Item")
USUAL_PAGE_SIZE = 4096


class Database:
    def __init__(self, path: Path, *, for_server: bool) -> None:
        """A command also opens a file that is cut short or on a full disk, for reading only."""
        self._path = path
        self._copies, self._page_size = ExitStack(), USUAL_PAGE_SIZE
        self.read_only_because: sqlite3.Error | None = None
        try:
            self._connect(path, self._prepare)
        except sqlite3.Error as error:
            if is_damage(error):
                self._connect_to_damaged()
                if for_server:
                    self.close()  # It was opened only to learn whether a backup can help.
                    raise
            elif diagnose(error) is DISK_FULL and not for_server:
                self._connect(path, partial(self._prepare_to_rescue, is_disk_full=True))
            else:
                raise
            self.read_only_because = error
        self.guard = FileGuard(path)

    def _connect(self, path: Path, prepare: Callable[[], None]) -> None:
        self._db = sqlite3.connect(path, timeout=2, isolation_level=None)
        self.tables = Tables(self._db)
        try:
            prepare()
        except BaseException:
            self.close()
            raise

    def _connect_to_damaged(self) -> None:
        path = self._path
        if ends_inside_a_page(path, self._page_size):
            path = self._copies.enter_context(copy_of_whole_pages(path, self._page_size))
        try:
            self._connect(path, partial(self._prepare_to_rescue, is_disk_full=False))
        except sqlite3.Error:
            raise StoreError(f"Can't use {self._path}. {NOTHING_TO_SAVE}") from None

    def _prepare(self) -> None:
        (self._page_size,) = self.tables.column("PRAGMA page_size")
        self._check_format()
        self._check_length()
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")  # A power cut must lose nothing either.
        self._db.execute("PRAGMA fullfsync = ON")  # On macOS, fsync stops at the drive's cache.
        if not self.tables.column("SELECT 1 FROM sqlite_master WHERE name = ?", LAST_TABLE):
            self._db.executescript(SCHEMA)
            self._db.execute("PRAGMA wal_checkpoint")

    def _prepare_to_rescue(self, *, is_disk_full: bool) -> None:
        if is_disk_full:
            # The write-ahead log's index then stays in memory, and needs no room on the disk.
            self._db.execute("PRAGMA locking_mode = EXCLUSIVE")
        self._db.execute("PRAGMA query_only = ON")
        # With this, SQLite reads a file that is shorter than its header says.
        self._db.execute("PRAGMA writable_schema = ON")
        self._check_format()
        self._db.execute("SELECT key FROM records LIMIT 0")  # Fails if the schema is lost.

    def _check_length(self) -> None:
        if ends_inside_a_page(self._path, self._page_size):
            # A power cut or a full disk may have left half a page that the log still has whole.
            self._db.execute("PRAGMA wal_checkpoint")
            if ends_inside_a_page(self._path, self._page_size):
                raise CutShort("it ends in the middle of a page")

    def _check_format(self) -> None:
        if self.tables.column("PRAGMA user_version")[0] > FORMAT:
            raise StoreError(f"{self._path} was written by a newer Parlour. Upgrade to open it.")

    def close(self) -> None:
        self._db.close()
        self._copies.close()

    def read(self, work: Callable[[Tables], T]) -> T:
        self._db.execute("BEGIN")
        try:
            return work(self.tables)
        finally:
            self._db.rollback()  # SQLite refuses to commit after it has met a damaged page.

    def write(self, work: Callable[[Tables], T]) -> T:
        if self.read_only_because:
            raise self.read_only_because
        self.guard.check()
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            result = work(self.tables)
        self.guard.check()  # Nobody may hear of a commit that went into a deleted file.
        return result

    def write_each(
        self, items: Sequence[Item], work: Callable[[Item], T], name: Callable[[Item], str]
    ) -> list[T | Damaged]:
        """One transaction for all the items, except those that meet a damaged page."""
        damaged: dict[int, Damaged] = {}
        current: int | None = None

        def attempt(tables: Tables) -> list[T | Damaged]:
            nonlocal current
            results: list[T | Damaged] = []
            for current, item in enumerate(items):
                results.append(damaged.get(current) or work(item))
            current = None
            return results

        while True:
            try:
                return self.write(attempt)
            except sqlite3.Error as error:
                if current is None or not is_damage(error):
                    raise
                damaged[current], current = Damaged(f"{name(items[current])}: {error}"), None
