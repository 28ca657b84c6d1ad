"""The embedded store: one file, one server."""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from parlour.store.store import (
    ABSENT,
    CLAIM_LEASE,
    FORMAT,
    LOWEST_SCORE,
    NEVER,
    NODE_MEMORY,
    OUTAGE,
    RECEIPTS_OUTLAST,
    STAMP_SIZE,
    Beat,
    Dump,
    Listener,
    Row,
    Store,
    StoreError,
    Unavailable,
    Write,
)

T = TypeVar("T")
FILE_NAME = "parlour.sqlite3"
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS log (
    key TEXT, stamp BLOB, entry BLOB NOT NULL, PRIMARY KEY (key, stamp)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS due (key TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS due_by_time ON due (time);
CREATE TABLE IF NOT EXISTS calendar (key TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS calendar_by_time ON calendar (time);
CREATE TABLE IF NOT EXISTS receipts (
    key TEXT, receipt TEXT, expires INTEGER, PRIMARY KEY (key, receipt)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS receipts_by_expiry ON receipts (expires) WHERE expires IS NOT NULL;
CREATE TABLE IF NOT EXISTS scores (
    name TEXT, key TEXT, score INTEGER NOT NULL, PRIMARY KEY (name, key)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS scores_in_order ON scores (name, score);
CREATE TABLE IF NOT EXISTS heartbeat (
    one INTEGER PRIMARY KEY CHECK (one = 1), wall INTEGER NOT NULL, service INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS nodes (name TEXT PRIMARY KEY, beat INTEGER NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def _unix_now() -> int:
    return time.time_ns() // 1_000_000


class SqliteStore(Store):
    """Opened with a listener it belongs to a server, and no second server can open it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.expanduser().absolute()
        self.place = str(self._folder / FILE_NAME)
        self._lock = FileLock(self._folder / "server.lock", timeout=0, thread_local=False)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db: sqlite3.Connection

    async def open(self, listener: Listener | None = None) -> list[str]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            if listener:
                self._lock.acquire()
            await asyncio.wrap_future(self._thread.submit(self._connect))
        except Timeout:
            raise StoreError(
                f"Another server is using {self.place}. "
                "Stop it, choose another folder with --data, or share games with --redis."
            ) from None
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise StoreError(
                f"Can't keep games in {self.place}: {cause}. Choose a writable folder with --data."
            ) from None
        return []

    def _connect(self) -> None:
        self._db = sqlite3.connect(self.place, timeout=2, isolation_level=None)
        if self._db.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise StoreError(f"{self.place} was written by a newer Parlour. Upgrade to open it.")
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = FULL")  # A power cut must lose nothing either.
        self._db.executescript(SCHEMA)

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._db.close))
        self._thread.shutdown()
        self._lock.release()

    async def _transact(self, work: Callable[[], T], *, writes: bool = False) -> T:
        def run() -> T:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
                return work()

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def commit(self, writes: Sequence[Write]) -> list[bool]:
        return await self._transact(lambda: [self._try(write) for write in writes], writes=True)

    def _try(self, write: Write) -> bool:
        if self._value(write.key)[:STAMP_SIZE] != write.expected:
            return False
        if write.receipt and self._has_receipt(write.key, write.receipt):
            return False
        self._write(write)
        for other in write.alongside:
            self._write(other)
        return True

    def _write(self, write: Write) -> None:
        key, execute = write.key, self._db.execute
        for receipt in [write.receipt] if write.receipt else write.receipts:
            execute("REPLACE INTO receipts VALUES (?, ?, NULL)", (key, receipt))
        if write.value == ABSENT:
            for table in ("records", "log", "due"):
                execute(f"DELETE FROM {table} WHERE key = ?", (key,))
            now = _unix_now()
            execute("UPDATE receipts SET expires = ? WHERE key = ?", (now + RECEIPTS_OUTLAST, key))
            execute("DELETE FROM receipts WHERE expires < ?", (now,))
        elif write.value:
            execute(
                "INSERT INTO records VALUES (?, ?) "
                "ON CONFLICT (key) DO UPDATE SET value = excluded.value",
                (key, write.value),
            )
            # The log is in the order of its stamps, and restored entries get those of version 0.
            for number, entry in enumerate(write.log):
                execute(
                    "INSERT INTO log VALUES (?, ?, ?)", (key, number.to_bytes(STAMP_SIZE), entry)
                )
            if write.entry:
                stamp = write.value[:STAMP_SIZE]
                execute("INSERT INTO log VALUES (?, ?, ?)", (key, stamp, write.entry))
        for table, due in (("due", write.due), ("calendar", write.calendar)):
            if due == NEVER:
                execute(f"DELETE FROM {table} WHERE key = ?", (key,))
            elif due is not None:
                execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, due))
        for name, score in write.indexes:
            if score is None:
                execute("DELETE FROM scores WHERE name = ? AND key = ?", (name, key))
            else:
                execute("REPLACE INTO scores VALUES (?, ?, ?)", (name, key, score))

    def _has_receipt(self, key: str, receipt: str) -> bool:
        query = "SELECT 1 FROM receipts WHERE key = ? AND receipt = ?"
        return self._db.execute(query, (key, receipt)).fetchone() is not None

    def _column(self, query: str, *args: object) -> list[Any]:
        return [value for (value,) in self._db.execute(query, args)]

    def _log(self, key: str) -> list[bytes]:
        return self._column("SELECT entry FROM log WHERE key = ? ORDER BY stamp", key)

    def _value(self, key: str) -> bytes:
        row = self._db.execute("SELECT value FROM records WHERE key = ?", (key,)).fetchone()
        return row[0] if row else ABSENT

    async def load(self, keys: Sequence[str]) -> list[bytes]:
        return await self._transact(lambda: [self._value(key) for key in keys])

    async def stamps(self, keys: Sequence[str]) -> list[bytes]:
        return [value[:STAMP_SIZE] for value in await self.load(keys)]

    async def history(self, key: str) -> tuple[bytes, list[bytes]]:
        return await self._transact(lambda: (self._value(key), self._log(key)))

    async def dump(self, key: str) -> Dump:
        query = "SELECT receipt FROM receipts WHERE key = ? ORDER BY receipt"
        return await self._transact(
            lambda: Dump(self._value(key), self._log(key), self._column(query, key))
        )

    async def has_receipt(self, key: str, receipt: str) -> bool:
        return await self._transact(lambda: self._has_receipt(key, receipt))

    async def page(self, index: str, count: int, after: Row | None = None) -> list[Row]:
        query = (
            "SELECT score, key FROM scores WHERE name = ? AND (score, key) < (?, ?) "
            "ORDER BY score DESC, key DESC LIMIT ?"
        )
        args = (index, *(after or Row(1 - LOWEST_SCORE, "")), count)
        return await self._transact(lambda: [Row(*row) for row in self._db.execute(query, args)])

    async def rank(self, index: str, key: str) -> int | None:
        query = (
            "SELECT count(*) FROM scores WHERE name = ?1 AND (score, key) >= "
            "(SELECT score, key FROM scores WHERE name = ?1 AND key = ?2)"
        )
        (rank,) = await self._transact(lambda: self._column(query, index, key))
        return int(rank) or None

    async def count(self, index: str, at_least: int = LOWEST_SCORE) -> int:
        query = "SELECT count(*) FROM scores WHERE name = ? AND score >= ?"
        (count,) = await self._transact(lambda: self._column(query, index, at_least))
        return int(count)

    async def beat(self, node: str) -> Beat:
        def advance() -> Beat:
            wall = _unix_now()
            row = self._db.execute("SELECT wall, service FROM heartbeat").fetchone()
            before, service = row or (wall, wall)
            if 0 <= wall - before <= OUTAGE:
                service += wall - before
            self._db.execute("REPLACE INTO heartbeat VALUES (1, ?, ?)", (wall, service))
            self._db.execute("REPLACE INTO nodes VALUES (?, ?)", (node, service))
            self._db.execute("DELETE FROM nodes WHERE beat < ?", (service - NODE_MEMORY,))
            last_beats = dict(self._db.execute("SELECT name, beat FROM nodes").fetchall())
            return Beat(service, frozenset([node]), last_beats, wall)

        return await self._transact(advance, writes=True)

    async def claim_due(
        self, now: int, count: int, calendar: bool = False
    ) -> tuple[list[str], int | None]:
        table = "calendar" if calendar else "due"

        def claim() -> tuple[list[str], int | None]:
            query = f"SELECT key FROM {table} WHERE time <= ? ORDER BY time LIMIT ?"
            keys, until = self._column(query, now, count), now + CLAIM_LEASE
            for key in keys:
                self._db.execute(f"UPDATE {table} SET time = ? WHERE key = ?", (until, key))
            return keys, self._column(f"SELECT min(time) FROM {table}")[0]

        return await self._transact(claim, writes=True)

    # There is no other node to tell, and the sweep finds what a command beside the server writes.
    def subscribe(self, topic: str) -> None:
        pass

    def unsubscribe(self, topic: str) -> None:
        pass

    async def notify(self, key: str, value: bytes) -> None:
        pass
