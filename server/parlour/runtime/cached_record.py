"""The commit loop, which is the one way to change a record: decide, commit, and only then tell."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from functools import partial
from types import CoroutineType
from typing import Any, Generic, TypeAlias

from msgspec import Struct

from parlour.runtime.asker import take_turn
from parlour.runtime.effects import V
from parlour.runtime.kind import Kind
from parlour.runtime.loop_budget import LoopBudget, charged, meter
from parlour.runtime.store_access import StoreAccess
from parlour.runtime.stored import pack
from parlour.runtime.viewer import Viewer
from parlour.runtime.writes import add_indexes_and_effects, delete_children, stamp_for, version_in
from parlour.store.problems import SLOT_MOVING
from parlour.store.store import ABSENT, NEVER, STAMP_SIZE, Postponed, Unavailable, Write

Decide: TypeAlias = Callable[[V | None], V | Coroutine[Any, Any, V | None] | None]
"""From the present value to the next; None is no record. It may raise.

It runs again if the store turns out to have another value, so it must have no side effects.
"""
Reply: TypeAlias = Callable[[V | Exception | None], None]
"""Gets the value that the store has taken or confirmed, or else the error."""
log = logging.getLogger(__name__)
MAX_CONFLICTS = 50
POSTPONED_SECONDS = 0.04


class _Job(Struct):
    decide: Decide[Any]
    reply: Reply[Any]
    entry: bytes
    receipt: str
    payer: LoopBudget | None
    is_checked: bool = False
    """Whether the store has been read since it came."""
    result: Any = None
    """While it is set aside."""


def _answer(job: _Job, result: object) -> None:
    job.result = None  # An error's traceback leads back to the job, which would make a cycle.
    try:
        if job.payer is meter.payer:
            job.reply(result)
        else:
            meter.run(job.payer, job.reply, result)
    except Exception:
        log.exception("A change could not be answered")


class Watcher(Generic[V]):
    """Hears what happens to the records of one kind that this node has cached."""

    def changed(self, record: "CachedRecord[V]", old: V | None, *, ours: bool) -> None:
        """The store has a new value. `ours` if this node wrote it."""

    def went_back(self, record: "CachedRecord[V]") -> None:
        """The store has lost the value that this node knew."""

    def unfollowed(self, record: "CachedRecord[V]", viewer: Viewer) -> None:
        """A viewer has stopped following it, or their socket has closed."""


class CachedRecord(Generic[V]):
    """The value is a guess: a commit checks it, and a refusal is checked before it is given.

    Changes wait their turn. They use callbacks, so that a move costs no task and no future.

    A job that writes nothing is set aside until a read or the next commit confirms the value that
    it saw, so it holds up nobody. If the store had another value, no later commit can have
    succeeded, and the job returns to the front. So jobs still apply, and are answered, in order.
    """

    __slots__ = (
        "__weakref__",
        "_access",
        "_aside",
        "_aside_stamp",
        "_conflicts",
        "_in_flight",
        "_is_busy",
        "_is_checking",
        "_jobs",
        "due",
        "followers",
        "id",
        "idle_rounds",
        "key",
        "kind",
        "payer",
        "stamp",
        "value",
        "version",
        "watcher",
    )

    def __init__(
        self, access: StoreAccess, kind: Kind[V], watcher: Watcher[V], record_id: str, key: str
    ) -> None:
        self.kind, self.watcher, self.id, self.key = kind, watcher, record_id, key
        self.value: V | None = None
        self.stamp, self.version, self.due = ABSENT, 0, NEVER
        self.followers: dict[Viewer, None] = {}
        """An ordered set, which Topics keeps."""
        self.payer: LoopBudget | None = None
        """The last address that changed it through this node."""
        self.idle_rounds = 0
        """The rounds of the sweep since it last changed, or was in doubt."""
        self._access = access
        self._jobs: list[_Job] = []
        self._aside: list[_Job] = []
        self._aside_stamp = ABSENT
        self._is_busy = self._is_checking = False
        self._in_flight: tuple[V | None, Write, int] | None = None
        self._conflicts = 0

    def submit(
        self, decide: Decide[V], reply: Reply[V], entry: bytes = b"", receipt: str = ""
    ) -> None:
        """`entry` starts the log of a new record. `receipt` is that of the effect being applied."""
        job = _Job(decide, reply, entry, receipt, meter.payer)
        self._jobs.append(job)
        if self._is_busy:
            return
        self._is_busy = True
        # The usual job is the only one, and is committed at once.
        if self._aside or self._access.heartbeat.is_stale() or not self._attempt(job):
            self._advance()

    async def change(self, decide: Decide[V], entry: bytes = b"", receipt: str = "") -> V | None:
        done: asyncio.Future[V | Exception | None] = asyncio.get_running_loop().create_future()
        self.submit(
            decide, lambda end: None if done.done() else done.set_result(end), entry, receipt
        )
        if isinstance(result := await done, Exception):
            raise result
        return result

    def _advance(self, *, has_beaten: bool = False) -> None:
        """Takes jobs until one has to wait. Whatever it waits for calls this again."""
        self._is_busy, jobs = True, self._jobs
        while True:
            if self._aside:
                self._answer_checked()
                if self._aside_stamp != self.stamp:
                    jobs[:0], self._aside = self._aside, []
            if not jobs:
                self._is_busy = False
                return
            job = jobs[0]
            if not has_beaten and self._access.heartbeat.is_stale():
                meter.run(job.payer, self._access.tasks.spawn, self._reload())
                return
            if meter.run(job.payer, self._attempt, job):
                return

    def _attempt(self, job: _Job) -> bool:
        """True if the job now waits for something."""
        try:
            new: Any = job.decide(self.value)
            if isinstance(new, CoroutineType):
                self._access.tasks.spawn(self._await_decision(job, new, self.stamp))
                return True
            if new is not self.value:
                self._commit(job, new)
                return True
            self._wrote_nothing(job, new, self.stamp)
        except Exception as error:
            self._wrote_nothing(job, error, self.stamp)
        return False

    async def _await_decision(
        self, job: _Job, decision: Coroutine[Any, Any, V | None], stamp: bytes
    ) -> None:
        try:
            new = await decision
            if self.stamp != stamp:
                return self._try_again()
            if new is not self.value:
                return self._commit(job, new)
            self._wrote_nothing(job, new, stamp)
        except Exception as error:
            self._wrote_nothing(job, error, stamp)
        return self._advance()

    def _wrote_nothing(self, job: _Job, result: object, stamp: bytes) -> None:
        if isinstance(result, Unavailable):
            return self._fail(result)
        if job.is_checked and not self._aside:
            return self._finish(result)
        job.result, self._aside_stamp, self._conflicts = result, stamp, 0
        self._aside.append(self._jobs.pop(0))
        return self._check_aside()

    def _check_aside(self) -> None:
        """One read serves all that have been set aside."""
        if not self._is_checking and self._aside and not self._aside[-1].is_checked:
            self._is_checking = True
            checked = partial(self._aside_checked, list(self._aside), self.stamp)
            self._access.loads.add(self.key, charged(self._aside[-1].payer, checked))

    def _aside_checked(self, jobs: list[_Job], known: bytes, stored: bytes | Unavailable) -> None:
        self._is_checking = False
        try:
            if isinstance(stored, Unavailable):
                raise Unavailable(*stored.args)
            self._loaded(stored, known)
        except Exception as error:
            self._answer_aside(error)
        else:
            for job in jobs:
                job.is_checked = True
        self._answer_checked()
        self._check_aside()
        if not self._is_busy:
            self._advance()

    def _answer_checked(self) -> None:
        while self._aside and self._aside[0].is_checked and self._aside_stamp == self.stamp:
            job = self._aside.pop(0)
            _answer(job, job.result)

    def _answer_aside(self, error: Exception | None = None) -> None:
        jobs, self._aside = self._aside, []
        for job in jobs:
            _answer(job, error or job.result)

    async def _reload(self) -> None:
        heartbeat, jobs = self._access.heartbeat, [*self._aside, *self._jobs]
        try:
            await self.refresh()
            if heartbeat.is_stale():
                await heartbeat.beat()
        except Exception as error:
            self._fail(error)
            return self._advance()
        for job in jobs:
            job.is_checked = True
        return self._advance(has_beaten=True)

    def _commit(self, job: _Job, new: V | None) -> None:
        old, kind, access = self.value, self.kind, self._access
        if old is not None and new is not None and kind.is_routine(old, new):
            due = self.due if kind.keeps_due(old, new) else self._due_of(new)
            value, entry = stamp_for(self.version + 1) + pack(new), kind.log_entry(old, new)
            write = Write(self.key, self.stamp, value, entry, None if due == self.due else due)
        else:
            new = None if new is None else kind.prepare(old, new)
            due = NEVER if new is None else self._due_of(new)
            write = self._non_routine_write(new, due, job.entry)
        write.receipt = job.receipt
        self._in_flight = (new, write, due)
        if job.payer is None:
            access.commits.add(write, self._committed)
        else:
            self.payer = job.payer
            access.commits.add(write, charged(job.payer, self._committed))

    def _due_of(self, value: V) -> int:
        return self.kind.due(self.id, value, self._access.heartbeat.latest)

    def _non_routine_write(self, new: V | None, due: int, first_entry: bytes) -> Write:
        """A creation, a deletion, or any other change that may have indexes and effects."""
        old, kind, write = self.value, self.kind, Write(self.key, self.stamp, ABSENT)
        if new is not None:
            write.value = stamp_for(self.version + 1) + pack(new)
            write.due = None if due == self.due else due
            if old is None:
                write.entry = first_entry or kind.first_log_entry(new)
            else:
                write.entry = kind.log_entry(old, new)
        return add_indexes_and_effects(write, kind, self._access.kinds, old, new)

    def _committed(self, result: bool | Unavailable) -> None:
        assert self._in_flight
        (new, write, due), self._in_flight = self._in_flight, None
        access = self._access
        if result is True:
            if write.due is not None:
                access.due_time_set(self.key, due)
            if write.alongside:  # Its effects are due at once, and share its bucket.
                access.due_time_set(self.key, 0)
            if new is None:
                access.tasks.spawn(delete_children(access.store, access.kinds, self.kind, self.id))
            if self._aside:
                self._answer_aside()  # The commit has confirmed the value that they saw.
            stamp = (write.value or ABSENT)[:STAMP_SIZE]
            try:
                # The notification of this commit, or of a later one, may have come first.
                if self.stamp == write.expected or stamp > self.stamp:
                    self._adopt(new, stamp, version_in(stamp), due, ours=True)
            finally:
                self._conflicts = 0
                _answer(self._jobs.pop(0), new)
                self._is_busy = bool(self._jobs or self._aside)
                if self._is_busy:
                    self._advance()
        elif result is False:
            self._try_again()
        elif isinstance(result, Postponed) and self._conflicts < MAX_CONFLICTS:
            self._conflicts += 1
            self._in_flight = (new, write, due)
            committed = charged(meter.payer, self._committed)
            later = asyncio.get_running_loop().call_later
            later(POSTPONED_SECONDS, access.commits.add, write, committed)
        else:
            if isinstance(result, Postponed):
                access.store.problems.report(SLOT_MOVING, result)
            access.stale.add(self.key)
            self._fail(result)
            self._advance()

    def _try_again(self) -> None:
        self._conflicts += 1
        if self._conflicts > MAX_CONFLICTS:
            log.warning("A change gave up after too many conflicts", extra={"key": self.key})
            self._fail(Unavailable("too many writers at once"))
            self._advance()
        else:
            self._access.tasks.spawn(self._reload())

    def _fail(self, error: Exception) -> None:
        """The first job's write may have been stored after all, so nothing counts as checked."""
        self._answer_aside(error)
        for job in self._jobs:
            job.is_checked = False
        self._finish(error)

    def _finish(self, result: object) -> None:
        self._conflicts = 0
        _answer(self._jobs.pop(0), result)

    async def refresh(self) -> V | None:
        """The value as the store has it."""
        known = self.stamp
        stored = await self._access.loads.ask(self.key)
        await take_turn()
        self._loaded(stored, known)
        return self.value

    async def history(self) -> tuple[V | None, list[bytes]]:
        """The value and its log, as they stood at one moment in the store."""
        known = self.stamp
        stored, entries = await self._access.store.history(self.key)
        await take_turn()
        self._loaded(stored, known)
        if stored[:STAMP_SIZE] == self.stamp:
            return self.value, entries
        return self.kind.decode(stored[STAMP_SIZE:]) if stored else None, entries

    def _loaded(self, stored: bytes, known: bytes) -> None:
        """`stored` was read from the store after this record had the stamp `known`."""
        stamp = stored[:STAMP_SIZE]
        if known and not self.stamp:  # It has been deleted since, so what was read may be older.
            self._access.stale.add(self.key)
        elif (version := version_in(stamp)) > self.version:
            self._take(stored, version)
        elif stamp != self.stamp and self.stamp == known:
            if stamp:
                self.watcher.went_back(self)
            self._take(stored, version)

    def notified(self, stored: bytes) -> None:
        if self.stamp and stored.startswith(self.stamp):  # Known, such as our own commit's echo.
            return
        if (version := version_in(stored)) > self.version:
            self._take(stored, version)
        elif stored or self.stamp:
            self._access.stale.add(self.key)

    def _take(self, stored: bytes, version: int) -> None:
        if self._in_flight and self._in_flight[1].value == stored:  # Ours, before its answer.
            value, _, due = self._in_flight
            return self._adopt(value, stored[:STAMP_SIZE], version, due, ours=True)
        if not stored:
            return self._adopt(None, ABSENT, 0, NEVER, ours=False)
        kind, old, is_next = self.kind, self.value, version == self.version + 1
        new, due = kind.decode(stored[STAMP_SIZE:]), self.due
        if old is None or not (is_next and kind.is_routine(old, new) and kind.keeps_due(old, new)):
            due = self._due_of(new)
        return self._adopt(new, stored[:STAMP_SIZE], version, due, ours=False)

    def _adopt(self, value: V | None, stamp: bytes, version: int, due: int, *, ours: bool) -> None:
        old = self.value
        self.value, self.stamp, self.version, self.due = value, stamp, version, due
        self.idle_rounds = 0
        self.watcher.changed(self, old, ours=ours)

    async def reschedule(self, *, calendar: bool = False) -> None:
        """Store one of the due times anew, unless the record has changed meanwhile."""
        access, value, write = self._access, self.value, Write(self.key, self.stamp, None)
        if calendar:
            write.calendar = NEVER if value is None else self.kind.calendar_due(value)
        else:
            write.due = self.due = NEVER if value is None else self._due_of(value)
        await access.reschedules.ask(write)
        access.due_time_set(self.key, self.due)
