"""A cached record, and the one way to change it: decide, commit, and only then tell."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Coroutine
from random import getrandbits
from struct import Struct
from types import CoroutineType
from typing import TYPE_CHECKING, Any, Generic, Self, TypeAlias, TypeVar

from parlour.runtime.stored import Stored, pack
from parlour.store.store import ABSENT, NEVER, STAMP_SIZE, Postponed, Unavailable, Write

if TYPE_CHECKING:
    from parlour.live.cache import Cache

V = TypeVar("V", bound=Stored)
Decide: TypeAlias = Callable[[V | None], V | Coroutine[Any, Any, V | None] | None]
"""From the present value to the next; None is no record. May run several times, and may raise."""
Reply: TypeAlias = Callable[[Exception | None], None]
MAX_CONFLICTS = 50
POSTPONED_SECONDS = 0.04
_stamp = Struct(">QQ").pack


def stamp_for(version: int) -> bytes:
    return _stamp(version, getrandbits(64))


def version_in(stamp: bytes) -> int:
    return int.from_bytes(stamp[:8])


class Cell(ABC, Generic[V]):
    """The value is a guess: a commit checks it, and a refusal is checked before it is given.

    Changes wait their turn. In the usual case one costs no task and no future.
    """

    __slots__ = (
        "_conflicts",
        "_due",
        "_holds",
        "_jobs",
        "_next",
        "cache",
        "key",
        "stamp",
        "value",
        "version",
    )

    def __init__(self, cache: "Cache", key: str) -> None:
        self.cache = cache
        self.key = key
        self.value: V | None = None
        self.stamp = ABSENT
        self.version = 0
        self._due = NEVER
        self._jobs: list[tuple[Decide[V], Reply]] = []
        self._next: tuple[V | None, Write, int] | None = None
        self._conflicts = 0
        self._holds = 0

    @abstractmethod
    def decode(self, data: bytes) -> V: ...

    @abstractmethod
    def due(self, value: V) -> int:
        """When this record next needs attention, or NEVER."""

    def annotate(self, write: Write, old: V | None, new: V | None) -> None:
        """Add the log entry and index scores that go with a change."""
        return

    def changed(self, old: V | None, *, ours: bool) -> None:
        """The store has a new value. `ours` if this node wrote it."""
        return

    def went_back(self) -> None:
        """The store has lost the value that this node knew."""
        return

    def hold(self) -> Self:
        """Keep this cell in the cache until `release`."""
        self._holds += 1
        return self

    def release(self) -> None:
        self._holds -= 1
        if not self._holds:
            del self.cache.cells[self.key]

    def __enter__(self) -> Self:
        return self.hold()

    def __exit__(self, *_: object) -> None:
        self.release()

    def is_busy(self) -> bool:
        return bool(self._jobs)

    def submit(self, decide: Decide[V], reply: Reply) -> None:
        self._holds += 1
        self._jobs.append((decide, reply))
        if len(self._jobs) == 1:
            self._attempt(checked=False)

    async def change(self, decide: Decide[V]) -> None:
        done: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self.submit(decide, lambda error: None if done.done() else done.set_result(error))
        if error := await done:
            raise error

    def _attempt(self, *, checked: bool) -> None:
        if not checked and self.cache.heartbeat.is_stale():
            return self.cache.spawn(self._check())
        try:
            new = self._jobs[0][0](self.value)
            if isinstance(new, CoroutineType):
                return self.cache.spawn(self._await_decision(new, checked))
            return self._commit(new, checked)  # type: ignore[arg-type]
        except Exception as error:
            return self._decline(error, checked)

    async def _await_decision(self, decision: Coroutine[Any, Any, V | None], checked: bool) -> None:
        stamp = self.stamp
        try:
            new = await decision
            if self.stamp == stamp:
                self._commit(new, checked)
            else:
                self._try_again()
        except Exception as error:
            self._decline(error, checked)

    def _decline(self, error: Exception | None, checked: bool) -> None:
        if checked or isinstance(error, Unavailable):
            self._finish(error)
        else:
            self.cache.spawn(self._check())

    async def _check(self) -> None:
        try:
            await self.refresh()
            if self.cache.heartbeat.is_stale():
                await self.cache.heartbeat.beat()
        except Exception as error:
            return self._finish(error)
        return self._attempt(checked=True)

    def _commit(self, new: V | None, checked: bool) -> None:
        if new is self.value:
            return self._decline(None, checked)
        if new is None:
            due, write = NEVER, Write(self.key, self.stamp, ABSENT)
        else:
            due, value = self.due(new), stamp_for(self.version + 1) + pack(new)
            write = Write(self.key, self.stamp, value, b"", None if due == self._due else due)
        self.annotate(write, self.value, new)
        self._next = (new, write, due)
        return self.cache.commits.add(write, self._committed)

    def _committed(self, result: bool | Unavailable) -> None:
        assert self._next
        (new, write, due), self._next = self._next, None
        if result is True:
            if write.due is not None:
                self.cache.expect(due)
            stamp = (write.value or ABSENT)[:STAMP_SIZE]
            try:
                # Its own echo, or a later commit, may have come first.
                if self.stamp == write.expected or stamp > self.stamp:
                    self._adopt(new, stamp, due, ours=True)
            finally:
                self._finish(None)
        elif result is False:
            self._try_again()
        elif isinstance(result, Postponed) and self._conflicts < MAX_CONFLICTS:
            self._conflicts += 1
            self._next = (new, write, due)
            later = asyncio.get_running_loop().call_later
            later(POSTPONED_SECONDS, self.cache.commits.add, write, self._committed)
        else:
            self.cache.doubt(self.key)
            self._finish(result)

    def _try_again(self) -> None:
        self._conflicts += 1
        if self._conflicts > MAX_CONFLICTS:
            self._finish(Unavailable("too many writers at once"))
        else:
            self.cache.spawn(self._check())

    def _finish(self, error: Exception | None) -> None:
        self._conflicts = 0
        try:
            self._jobs[0][1](error)
        finally:
            del self._jobs[0]
            if self._jobs:
                self._attempt(checked=False)
            self.release()

    async def refresh(self) -> None:
        known = self.stamp
        self.loaded(await self.cache.loads.ask(self.key), known)

    def loaded(self, stored: bytes, known: bytes) -> None:
        """`stored` was read from the store after this cell had the stamp `known`."""
        stamp = stored[:STAMP_SIZE]
        if version_in(stamp) > self.version:
            self._take(stored)
        elif stamp != self.stamp and self.stamp == known:
            if stamp:
                self.went_back()
            self._take(stored)

    def notified(self, stored: bytes) -> None:
        if version_in(stored) > self.version:
            self._take(stored)
        elif stored[:STAMP_SIZE] != self.stamp:
            self.cache.doubt(self.key)

    def _take(self, stored: bytes) -> None:
        if self._next and self._next[1].value == stored:  # Ahead of the answer to its commit.
            return self._adopt(self._next[0], stored[:STAMP_SIZE], self._next[2], ours=True)
        value = self.decode(stored[STAMP_SIZE:]) if stored else None
        due = NEVER if value is None else self.due(value)
        return self._adopt(value, stored[:STAMP_SIZE], due, ours=False)

    def _adopt(self, value: V | None, stamp: bytes, due: int, *, ours: bool) -> None:
        old = self.value
        self.value, self.stamp, self.version, self._due = value, stamp, version_in(stamp), due
        self.changed(old, ours=ours)

    async def reschedule(self, due: int) -> None:
        """Set the due time without a new version, if the record is still as this cell has it."""
        await self.cache.reschedules.ask(Write(self.key, self.stamp, None, due=due))
        self.cache.expect(due)
