"""The embedded store: one file, one server."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from parlour.store.store import (
    ABSENT,
    CLAIM_LEASE,
    FORMAT,
    NEVER,
    OUTAGE,
    STAMP_SIZE,
    Beat,
    Listener,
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
CREATE TABLE IF NOT EXISTS scores (
    name TEXT, key TEXT, score INTEGER NOT NULL, PRIMARY KEY (name, key)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS scores_in_order ON scores (name, score);
CREATE TABLE IF NOT EXISTS heartbeat (
    one INTEGER PRIMARY KEY CHECK (one = 1), wall INTEGER NOT NULL, service INTEGER NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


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
        return await self._transact(lambda: [self._write(write) for write in writes], writes=True)

    def _write(self, write: Write) -> bool:
        key, execute = write.key, self._db.execute
        if self._value(key)[:STAMP_SIZE] != write.expected:
            return False
        if write.value == ABSENT:
            for table in ("records", "log", "due"):
                execute(f"DELETE FROM {table} WHERE key = ?", (key,))
        elif write.value:
            execute(
                "INSERT INTO records VALUES (?, ?) "
                "ON CONFLICT (key) DO UPDATE SET value = excluded.value",
                (key, write.value),
            )
            if write.entry:
                stamp = write.value[:STAMP_SIZE]
                execute("INSERT INTO log VALUES (?, ?, ?)", (key, stamp, write.entry))
        if write.due == NEVER:
            execute("DELETE FROM due WHERE key = ?", (key,))
        elif write.due is not None:
            execute("REPLACE INTO due VALUES (?, ?)", (key, write.due))
        for name, score in write.indexes:
            if score is None:
                execute("DELETE FROM scores WHERE name = ? AND key = ?", (name, key))
            else:
                execute("REPLACE INTO scores VALUES (?, ?, ?)", (name, key, score))
        return True

    def _value(self, key: str) -> bytes:
        row = self._db.execute("SELECT value FROM records WHERE key = ?", (key,)).fetchone()
        return row[0] if row else ABSENT

    async def load(self, keys: Sequence[str]) -> list[bytes]:
        return await self._transact(lambda: [self._value(key) for key in keys])

    async def stamps(self, keys: Sequence[str]) -> list[bytes]:
        return [value[:STAMP_SIZE] for value in await self.load(keys)]

    async def history(self, key: str) -> tuple[bytes, list[bytes]]:
        def read() -> tuple[bytes, list[bytes]]:
            rows = self._db.execute("SELECT entry FROM log WHERE key = ? ORDER BY stamp", (key,))
            return self._value(key), [entry for (entry,) in rows]

        return await self._transact(read)

    async def highest(self, index: str, count: int) -> list[str]:
        query = "SELECT key FROM scores WHERE name = ? ORDER BY score DESC LIMIT ?"
        return await self._transact(lambda: [k for (k,) in self._db.execute(query, (index, count))])

    async def members(self, index: str) -> AsyncIterator[list[str]]:
        query = "SELECT key FROM scores WHERE name = ? AND key > ? ORDER BY key LIMIT 200"
        after = ""

        def page() -> list[str]:
            return [key for (key,) in self._db.execute(query, (index, after))]

        while keys := await self._transact(page):
            after = keys[-1]
            yield keys

    async def beat(self, node: str) -> Beat:
        def advance() -> int:
            wall = time.time_ns() // 1_000_000
            row = self._db.execute("SELECT wall, service FROM heartbeat").fetchone()
            before, service = row or (wall, wall)
            if 0 <= wall - before <= OUTAGE:
                service += wall - before
            self._db.execute("REPLACE INTO heartbeat VALUES (1, ?, ?)", (wall, service))
            return int(service)

        return Beat(await self._transact(advance, writes=True), frozenset([node]))

    async def claim_due(self, now: int, count: int) -> tuple[list[str], int | None]:
        def claim() -> tuple[list[str], int | None]:
            execute = self._db.execute
            rows = execute(
                "SELECT key FROM due WHERE time <= ? ORDER BY time LIMIT ?", (now, count)
            )
            keys = [key for (key,) in rows]
            for key in keys:
                execute("UPDATE due SET time = ? WHERE key = ?", (now + CLAIM_LEASE, key))
            return keys, execute("SELECT min(time) FROM due").fetchone()[0]

        return await self._transact(claim, writes=True)

    # There is no other node to tell, and the sweep finds what a command beside the server writes.
    def subscribe(self, topic: str) -> None:
        pass

    def unsubscribe(self, topic: str) -> None:
        pass

    async def notify(self, key: str, value: bytes) -> None:
        pass
