"""The cache, and the one way to change a record: decide, commit, and only then tell."""

import asyncio
from collections.abc import Callable, Coroutine
from types import CoroutineType
from typing import Any, Generic, TypeAlias
from weakref import WeakValueDictionary

from parlour.runtime.batcher import Batcher
from parlour.runtime.effects import V
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.kind import Kind
from parlour.runtime.stored import pack
from parlour.runtime.tasks import Tasks
from parlour.runtime.viewer import Viewer
from parlour.runtime.writes import add_consequences, delete_children, stamp_for, version_in
from parlour.store.store import ABSENT, NEVER, STAMP_SIZE, Postponed, Store, Unavailable, Write

Decide: TypeAlias = Callable[[V | None], V | Coroutine[Any, Any, V | None] | None]
"""From the present value to the next; None is no record. It may raise.

It runs again after a conflict, and before a refusal is given, so it must have no side effects.
"""
Reply: TypeAlias = Callable[[V | Exception | None], None]
"""Gets the value that the store has taken or confirmed, or else the error."""
MAX_CONFLICTS = 50
POSTPONED_SECONDS = 0.04


class Watcher(Generic[V]):
    """Hears what happens to the records of one kind that this node has cached."""

    def changed(self, record: "CachedRecord[V]", old: V | None, *, ours: bool) -> None:
        """The store has a new value. `ours` if this node wrote it."""

    def went_back(self, record: "CachedRecord[V]") -> None:
        """The store has lost the value that this node knew."""

    def unfollowed(self, record: "CachedRecord[V]", viewer: Viewer) -> None:
        """A viewer has stopped following it, or their socket has closed."""


class Records:
    """The declared kinds, and those of their records that this node is using."""

    def __init__(self, store: Store, heartbeat: Heartbeat, tasks: Tasks) -> None:
        self.store, self.heartbeat, self.tasks = store, heartbeat, tasks
        self.kinds: dict[str, Kind[Any]] = {}
        self.watchers: dict[str, Watcher[Any]] = {}
        self.cache: WeakValueDictionary[str, CachedRecord[Any]] = WeakValueDictionary()
        """A record stays for as long as anything refers to it, so a key never has two."""
        self.stale: set[str] = set()
        self.commits = Batcher(store.commit, heartbeat.call_failed)
        # Apart from `commits`, since one batch may not write a key twice.
        self.reschedules = Batcher(store.commit)
        self.loads = Batcher(store.load, heartbeat.call_failed)
        self.due_time_set: Callable[[int], None] = lambda due: None

    def declare(self, kind: Kind[V], watcher: Watcher[V] | None = None) -> None:
        assert kind.prefix not in self.kinds, f"Two kinds have the prefix {kind.prefix}."
        self.kinds[kind.prefix], self.watchers[kind.prefix] = kind, watcher or Watcher()

    def get(self, kind: Kind[V], record_id: str) -> "CachedRecord[V]":
        """It has no value until it is refreshed or changed."""
        key = f"{kind.prefix}:{record_id}"
        if (record := self.cache.get(key)) is None:
            record = self.cache[key] = CachedRecord(self, kind, record_id, key)
        return record

    def find(self, key: str) -> "CachedRecord[Any] | None":
        """Like `get`. None if no declared kind has such keys."""
        prefix, _, record_id = key.partition(":")
        return self.get(self.kinds[prefix], record_id) if prefix in self.kinds else None

    def mark_stale(self, key: str) -> None:
        """Have the sweep compare this record with the store next."""
        if key in self.cache:
            self.stale.add(key)


class CachedRecord(Generic[V]):
    """The value is a guess: a commit checks it, and a refusal is checked before it is given.

    Changes wait their turn. They use callbacks, so that a move costs no task and no future.
    """

    __slots__ = (
        "__weakref__",
        "_conflicts",
        "_in_flight",
        "_jobs",
        "_records",
        "due",
        "followers",
        "id",
        "key",
        "kind",
        "stamp",
        "value",
        "version",
        "watcher",
    )

    def __init__(self, records: Records, kind: Kind[V], record_id: str, key: str) -> None:
        self.kind, self.id, self.key = kind, record_id, key
        self.watcher: Watcher[V] = records.watchers[kind.prefix]
        self.value: V | None = None
        self.stamp, self.version, self.due = ABSENT, 0, NEVER
        self.followers: dict[Viewer, None] = {}
        """An ordered set, which Topics keeps."""
        self._records = records
        self._jobs: list[tuple[Decide[V], Reply[V], bytes, str]] = []
        self._in_flight: tuple[V | None, Write, int] | None = None
        self._conflicts = 0

    def submit(
        self, decide: Decide[V], reply: Reply[V], entry: bytes = b"", receipt: str = ""
    ) -> None:
        """`entry` starts the log of a new record. `receipt` is that of the effect being applied."""
        self._jobs.append((decide, reply, entry, receipt))
        if len(self._jobs) == 1:
            self._attempt(checked=False)

    async def change(self, decide: Decide[V], entry: bytes = b"", receipt: str = "") -> V | None:
        done: asyncio.Future[V | Exception | None] = asyncio.get_running_loop().create_future()
        self.submit(
            decide, lambda end: None if done.done() else done.set_result(end), entry, receipt
        )
        if isinstance(result := await done, Exception):
            raise result
        return result

    def _attempt(self, *, checked: bool) -> None:
        """`checked` if the value has just been compared with the store's."""
        if not checked and self._records.heartbeat.is_stale():
            return self._records.tasks.spawn(self._check())
        try:
            new = self._jobs[0][0](self.value)
            if isinstance(new, CoroutineType):
                return self._records.tasks.spawn(self._await_decision(new, self.stamp, checked))
            return self._commit(new, checked)  # type: ignore[arg-type]
        except Exception as error:
            return self._finish_once_checked(error, checked)

    async def _await_decision(
        self, decision: Coroutine[Any, Any, V | None], stamp: bytes, checked: bool
    ) -> None:
        try:
            new = await decision
            if self.stamp == stamp:
                self._commit(new, checked)
            else:
                self._try_again()
        except Exception as error:
            self._finish_once_checked(error, checked)

    def _finish_once_checked(self, result: V | Exception | None, checked: bool) -> None:
        """For a decision that writes nothing, which no commit would check."""
        if checked or isinstance(result, Unavailable):
            self._finish(result)
        else:
            self._records.tasks.spawn(self._check())

    async def _check(self) -> None:
        heartbeat = self._records.heartbeat
        try:
            await self.refresh()
            if heartbeat.is_stale():
                await heartbeat.beat()
        except Exception as error:
            return self._finish(error)
        return self._attempt(checked=True)

    def _commit(self, new: V | None, checked: bool) -> None:
        old, kind, records = self.value, self.kind, self._records
        if new is old:
            return self._finish_once_checked(old, checked)
        routine = old is not None and new is not None and kind.is_routine(old, new)
        if new is None:
            due, write = NEVER, Write(self.key, self.stamp, ABSENT)
        else:
            new = new if routine else kind.prepare(old, new)
            due = kind.due(self.id, new, records.heartbeat.latest)
            entry = self._jobs[0][2] if old is None else kind.log_entry(old, new)
            value = stamp_for(self.version + 1) + pack(new)
            write = Write(self.key, self.stamp, value, entry, None if due == self.due else due)
        write.receipt = self._jobs[0][3]
        if not routine:
            add_consequences(write, kind, records.kinds, old, new)
        self._in_flight = (new, write, due)
        return records.commits.add(write, self._committed)

    def _committed(self, result: bool | Unavailable) -> None:
        assert self._in_flight
        (new, write, due), self._in_flight = self._in_flight, None
        records = self._records
        if result is True:
            if write.due is not None or write.alongside:
                records.due_time_set(0 if write.alongside else due)
            if new is None:
                records.tasks.spawn(
                    delete_children(records.store, records.kinds, self.kind, self.id)
                )
            stamp = (write.value or ABSENT)[:STAMP_SIZE]
            try:
                # The notification of this commit, or of a later one, may have come first.
                if self.stamp == write.expected or stamp > self.stamp:
                    self._adopt(new, stamp, due, ours=True)
            finally:
                self._finish(new)
        elif result is False:
            self._try_again()
        elif isinstance(result, Postponed) and self._conflicts < MAX_CONFLICTS:
            self._conflicts += 1
            self._in_flight = (new, write, due)
            later = asyncio.get_running_loop().call_later
            later(POSTPONED_SECONDS, records.commits.add, write, self._committed)
        else:
            records.mark_stale(self.key)
            self._finish(result)

    def _try_again(self) -> None:
        self._conflicts += 1
        if self._conflicts > MAX_CONFLICTS:
            self._finish(Unavailable("too many writers at once"))
        else:
            self._records.tasks.spawn(self._check())

    def _finish(self, result: V | Exception | None) -> None:
        self._conflicts = 0
        try:
            self._jobs[0][1](result)
        finally:
            del self._jobs[0]
            if self._jobs:
                self._attempt(checked=False)

    async def refresh(self) -> V | None:
        """The value as the store has it."""
        known = self.stamp
        self._loaded(await self._records.loads.ask(self.key), known)
        return self.value

    async def history(self) -> tuple[V | None, list[bytes]]:
        """The value and its log, as they stood at one moment in the store."""
        known = self.stamp
        stored, log = await self._records.store.history(self.key)
        self._loaded(stored, known)
        if stored[:STAMP_SIZE] == self.stamp:
            return self.value, log
        return self.kind.decode(stored[STAMP_SIZE:]) if stored else None, log

    def _loaded(self, stored: bytes, known: bytes) -> None:
        """`stored` was read from the store after this record had the stamp `known`."""
        stamp = stored[:STAMP_SIZE]
        if version_in(stamp) > self.version:
            self._take(stored)
        elif stamp != self.stamp and self.stamp == known:
            if stamp:
                self.watcher.went_back(self)
            self._take(stored)

    def notified(self, stored: bytes) -> None:
        if version_in(stored) > self.version:
            self._take(stored)
        elif stored[:STAMP_SIZE] != self.stamp:
            self._records.mark_stale(self.key)

    def _take(self, stored: bytes) -> None:
        if self._in_flight and self._in_flight[1].value == stored:  # Ahead of the commit's answer.
            value, _, due = self._in_flight
            return self._adopt(value, stored[:STAMP_SIZE], due, ours=True)
        value = self.kind.decode(stored[STAMP_SIZE:]) if stored else None
        now = self._records.heartbeat.latest
        due = NEVER if value is None else self.kind.due(self.id, value, now)
        return self._adopt(value, stored[:STAMP_SIZE], due, ours=False)

    def _adopt(self, value: V | None, stamp: bytes, due: int, *, ours: bool) -> None:
        old = self.value
        self.value, self.stamp, self.version, self.due = value, stamp, version_in(stamp), due
        self.watcher.changed(self, old, ours=ours)

    async def reschedule(self, *, calendar: bool = False) -> None:
        """Store one of the due times anew, unless the record has changed meanwhile."""
        records, value, write = self._records, self.value, Write(self.key, self.stamp, None)
        if calendar:
            write.calendar = NEVER if value is None else self.kind.calendar_due(value)
        else:
            now = records.heartbeat.latest
            write.due = self.due = NEVER if value is None else self.kind.due(self.id, value, now)
        await records.reschedules.ask(write)
        records.due_time_set(self.due)
