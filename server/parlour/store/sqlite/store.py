"""The Store on SQLite. Each call is a transaction, in a thread of the store's own."""

import asyncio
import shutil
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout

from parlour.store.problems import DAMAGED
from parlour.store.sqlite.database import Database
from parlour.store.sqlite.errors import diagnose, is_damage
from parlour.store.sqlite.salvage import Salvage
from parlour.store.sqlite.tables import Tables, unix_now
from parlour.store.store import (
    CLAIM_LEASE,
    EVERYTHING,
    LOG_PART,
    LOWEST_SCORE,
    STAMP_SIZE,
    Beat,
    Damaged,
    Dump,
    Listener,
    PartialFailure,
    Row,
    Share,
    Size,
    Store,
    StoreError,
    Unavailable,
    Write,
)

T = TypeVar("T")
FILE_NAME = "parlour.sqlite3"


class SqliteStore(Store):
    """Opened with a listener it belongs to a server, and no second server can open it."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self._folder = folder.expanduser().absolute()
        self.place = str(self._folder / FILE_NAME)
        self._lock = FileLock(self._folder / "server.lock", timeout=0, thread_local=False)
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._database: Database
        self._salvage: Salvage
        self._unclaimable: set[str] = set()
        """Keys whose value or due time is on a damaged page, which no retry can mend."""

    async def open(self, listener: Listener | None = None) -> list[str]:
        path = self._folder / FILE_NAME
        connect = partial(Database, path, for_server=listener is not None)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            was_empty = path.exists() and not path.stat().st_size
            if listener:
                self._lock.acquire()
            self._database = await asyncio.wrap_future(self._thread.submit(connect))
        except Timeout:
            raise StoreError(
                f"Another server is using {self.place}. "
                "Stop it, choose another folder with --data, or share games with --redis."
            ) from None
        except (OSError, sqlite3.Error, StoreError) as error:
            self._lock.release()
            if isinstance(error, StoreError):
                raise
            detail = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"Can't use {self.place} ({detail}). {diagnose(error)}") from None
        self._salvage = Salvage(self._database.tables)
        if reason := self._database.read_only_because:
            self.problems.report(diagnose(reason), reason)
        return [f"{path} was empty. If it held games, restore a backup."] if was_empty else []

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._database.close))
        self._thread.shutdown()
        self._lock.release()

    async def _call(self, function: Callable[..., T], *args: object) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, function, *args)
        except sqlite3.Error as error:
            self.problems.report(diagnose(error), error)
            raise (Damaged if is_damage(error) else Unavailable)(str(error)) from error

    async def _read(self, work: Callable[[Tables], T]) -> T:
        return await self._call(self._database.read, work)

    async def _write(self, work: Callable[[Tables], T]) -> T:
        return await self._call(self._database.write, work)

    def _all_or_raise(self, results: list[Any]) -> list[Any]:
        for result in results:
            if isinstance(result, Damaged):
                self.problems.report(DAMAGED, result)
                raise PartialFailure(results)
        return results

    async def commit(self, writes: Sequence[Write]) -> list[bool]:
        write_each, tables = self._database.write_each, self._database.tables
        return self._all_or_raise(
            await self._call(write_each, writes, tables.compare_and_write, lambda write: write.key)
        )

    async def _load(self, keys: Sequence[str], length: int | None) -> list[bytes]:
        def one(key: str) -> bytes | Damaged:
            try:
                return self._salvage.value(key)[:length]
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
                return Damaged(f"{key}: {error}")

        return self._all_or_raise(await self._read(lambda _: [one(key) for key in keys]))

    async def load(self, keys: Sequence[str]) -> list[bytes]:
        return await self._load(keys, None)

    async def stamps(self, keys: Sequence[str]) -> list[bytes]:
        return await self._load(keys, STAMP_SIZE)

    async def history(self, key: str) -> tuple[bytes, list[bytes]]:
        def read(first: bytes, tables: Tables) -> tuple[bytes, list[tuple[bytes, bytes]]]:
            value = self._salvage.value(key)
            return value, tables.log_part(key, first) if value else []

        value, part = await self._read(partial(read, b""))
        log = [entry for _, entry in part]
        while len(part) == LOG_PART:
            value, part = await self._read(partial(read, (last := part[-1])[0]))
            if part[:1] != [last]:
                return await self.history(key)
            log += (entry for _, entry in part[1:])
        return value, log

    async def dump(self, key: str) -> Dump:
        try:
            return await self._read(
                lambda t: Dump(self._salvage.value(key), t.log(key), t.receipts(key))
            )
        except Damaged:
            # Many records share a page of receipts, and a record is worth having without them.
            return Dump(*await self.history(key), [])

    async def has_receipt(self, key: str, receipt: str) -> bool:
        return await self._read(lambda tables: tables.has_receipt(key, receipt))

    async def page(self, index: str, count: int, after: Row | None = None) -> list[Row]:
        return await self._read(lambda tables: tables.page(index, count, after))

    async def rank(self, index: str, key: str) -> int | None:
        return await self._read(lambda tables: tables.rank(index, key))

    async def count(self, index: str, at_least: int = LOWEST_SCORE) -> int:
        return await self._read(lambda tables: tables.count(index, at_least))

    async def beat(self, node: str) -> Beat:
        beat = await self._write(lambda tables: tables.beat(node))
        self._database.guard.node = node if self._lock.is_locked else ""
        return beat

    async def service_time(self) -> int:
        try:
            return await self._read(lambda tables: tables.service_time(unix_now()))
        except Damaged:
            if last_beat := await self._read(Tables.last_beat):
                return last_beat
            raise

    async def claim_due(
        self, now: int, count: int, calendar: bool = False, share: Share = EVERYTHING
    ) -> tuple[list[str], int | None]:
        table, database = "calendar" if calendar else "due", self._database

        def earliest(most: int) -> list[tuple[str, int]]:
            query = f"SELECT key, time FROM {table} ORDER BY time LIMIT ?"
            rows = database.tables.execute(query, (most + len(self._unclaimable),))
            return [row for row in rows if row[0] not in self._unclaimable][:most]

        def put_off(key: str) -> str:
            query = f"UPDATE {table} SET time = ? WHERE key = ?"
            database.tables.execute(query, (now + CLAIM_LEASE, key))
            return key

        def claim() -> tuple[list[str], int | None]:
            # Only the server claims, so nobody can take these between the two transactions.
            first = earliest(1)
            if not first or first[0][1] > now:
                return [], first[0][1] if first else None
            keys = [key for key, time in earliest(count) if time <= now]
            claimed = [key for key in database.write_each(keys, put_off, str) if key in keys]
            self._unclaimable.update(set(keys).difference(claimed))
            return list(map(str, claimed)), next((time for _, time in earliest(1)), None)

        claimed = await self._call(claim)
        if self._unclaimable:
            self.problems.report(DAMAGED, f"the due work of {min(self._unclaimable)}")
        return claimed

    def stop_claiming(self, key: str) -> None:
        self._unclaimable.add(key)

    async def erase(self, key: str) -> None:
        def delete(table: str, tables: Tables) -> None:
            tables.execute(f"DELETE FROM {table} WHERE key = ?", (key,))

        for table in ("scores", "due", "calendar", "log"):
            with suppress(Damaged):
                await self._write(partial(delete, table))
        try:
            await self._write(partial(delete, "records"))
        except Damaged:
            # A row on a damaged page can't be deleted, so it is marked as gone.
            await self._write(lambda t: t.execute("REPLACE INTO erased VALUES (?)", (key,)))

    async def look_for_damage(self) -> None:
        with suppress(Unavailable):  # `_call` has reported it.
            (verdict,) = await self._read(lambda tables: tables.column("PRAGMA integrity_check(1)"))
            if verdict != "ok":
                self.problems.report(DAMAGED, verdict)

    async def salvage_keys(self) -> set[str]:
        return await self._read(lambda _: self._salvage.find_keys())

    async def size(self) -> Size:
        def measure() -> Size:
            files = self._folder.glob(f"{FILE_NAME}*")
            used = sum(file.stat().st_size for file in files)
            return Size(used, shutil.disk_usage(self._folder).free)

        try:
            return await asyncio.to_thread(measure)
        except OSError as error:
            raise Unavailable(str(error)) from error

    # There is no other node to tell, and the sweep finds what a command beside the server writes.
    def subscribe(self, topic: str) -> None:
        pass

    def unsubscribe(self, topic: str) -> None:
        pass

    async def notify(self, key: str, value: bytes) -> None:
        pass
