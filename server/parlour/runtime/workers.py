"""Worker processes, for all that is too slow for the event loop."""

import asyncio
import multiprocessing
import os
import pickle
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.asker import ASKER, CAUSE, Asker
from parlour.runtime.loop_budget import LoopBudget, meter

P = ParamSpec("P")
T = TypeVar("T")
MAX_WAITING = 500
WAITING_PER_ADDRESS = 100
GRACE_SECONDS = 2.0
"""How long a job runs on once its asker has gone. Ending it costs a new process."""


class _Waiter(NamedTuple):
    low_priority: bool
    has_asker: bool
    """A job without one holds up a room, so it goes before its address's others."""
    turn: "asyncio.Future[_Worker]"


class _Pickled(NamedTuple):
    """A result that is unpickled in its asker's step, and not in the executor's thread."""

    data: bytes


class Pool:
    """Processes start when first needed, and one that dies or hangs is replaced.

    Addresses take turns. A spare worker serves only an address that has no other, so that
    nobody's long jobs can keep everyone else waiting.
    """

    def __init__(
        self, size: int, niceness: int, time_limit: float, *, urgent: bool = False
    ) -> None:
        """If `urgent`, the spare is started after the first job: a busy machine takes seconds."""
        self.size, self._is_urgent = size, urgent
        self._time_limit = time_limit
        self._workers = [_Worker(niceness) for _ in range(size + 1)]
        self._spare, *self._idle = self._workers
        self._spare_is_idle = True
        self._running: Counter[LoopBudget | None] = Counter()
        self._waiting: dict[LoopBudget | None, list[_Waiter]] = {}
        """The address that was served last comes last. None is the node itself."""
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @property
    def backlog(self) -> int:
        """How many urgent jobs wait for a worker."""
        return sum(not one.low_priority for queue in list(self._waiting.values()) for one in queue)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        async with self._place_of(CAUSE.get()):
            return await self._run(partial(work, *args, **kwargs), low_priority=False)

    async def run_when_idle(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Gives way to its address's every `run`, or without an address to everyone's."""
        return await self._run(partial(work, *args, **kwargs), low_priority=True)

    def _place_of(self, cause: str | None) -> AbstractAsyncContextManager[None]:
        """Effects share the node's turn. Each cause queues only a few, so that they alternate."""
        if cause is None:
            return nullcontext()
        return self._places.setdefault(cause, asyncio.Semaphore(self.size))

    async def _run(self, work: Callable[[], T], *, low_priority: bool) -> T:
        asker, loop = ASKER.get() or Asker(meter.payer), asyncio.get_running_loop()
        worker = await self._acquire(asker, low_priority)

        def cut_short() -> None:
            if not limit.expired():
                limit.reschedule(min(deadline, loop.time() + GRACE_SECONDS))

        try:
            # Pickled here and not in the executor's thread, so that its asker pays for it.
            job, deadline = pickle.dumps(work), loop.time() + self._time_limit
            async with asyncio.timeout_at(deadline) as limit:
                with asker.when_gone(cut_short):
                    try:
                        answer = await worker.run(job)
                    except BrokenProcessPool:
                        answer = await worker.run(job)
        except TimeoutError:
            raise Refusal(
                "limit_reached",
                "That took more than {seconds, plural, one {# second} other {# seconds}}.",
                seconds=round(self._time_limit),
            ) from None
        finally:
            self._release(worker, asker.budget)
        if self._is_urgent and asker.budget:
            self._spare.prepare(job)
        return cast(T, answer if isinstance(answer, bytes) else pickle.loads(answer.data))

    async def _acquire(self, asker: Asker, low_priority: bool) -> "_Worker":
        budget, queue = asker.budget, self._waiting.get(asker.budget, [])
        if budget and len(queue) >= WAITING_PER_ADDRESS:
            raise Refusal(
                "unavailable", "Your address has too much work waiting. Try again shortly."
            )
        if sum(map(len, self._waiting.values())) >= MAX_WAITING:
            raise Refusal("unavailable", "The server is too busy. Try again shortly.")
        waiter = _Waiter(
            low_priority, ASKER.get() is not None, asyncio.get_running_loop().create_future()
        )
        queue.append(waiter)
        queue.sort(key=lambda one: (one.low_priority, one.has_asker))
        self._waiting[budget] = queue

        def give_up() -> None:
            if not waiter.turn.done():
                self._forget(budget, waiter)
                waiter.turn.set_exception(
                    TechnicalRefusal("unavailable", "Nobody waits for the answer.")
                )

        try:
            with asker.when_gone(give_up):
                self._hand_out()
                return await waiter.turn
        except asyncio.CancelledError:
            if waiter.turn.cancelled():
                self._forget(budget, waiter)
            elif not waiter.turn.exception():
                self._release(waiter.turn.result(), budget)
            raise

    def _forget(self, budget: LoopBudget | None, waiter: _Waiter) -> None:
        if waiter in (queue := self._waiting.get(budget, [])):
            queue.remove(waiter)
            if not queue:
                del self._waiting[budget]

    def _hand_out(self) -> None:
        def rank(budget: LoopBudget | None) -> tuple[bool, int]:
            return budget is None and self._waiting[None][0].low_priority, self._running[budget]

        while self._idle or self._spare_is_idle:
            able = [a for a in self._waiting if self._idle or (a and not self._running[a])]
            if not able:
                return
            budget = min(able, key=rank)
            waiter, *others = self._waiting.pop(budget)
            if others:
                self._waiting[budget] = others
            if not waiter.turn.cancelled():
                self._running[budget] += 1
                self._spare_is_idle &= bool(self._idle)
                waiter.turn.set_result(self._idle.pop() if self._idle else self._spare)

    def _release(self, worker: "_Worker", budget: LoopBudget | None) -> None:
        self._running -= Counter([budget])
        if worker is self._spare:
            self._spare_is_idle = True
        else:
            self._idle.insert(len(self._idle) if worker.is_started else 0, worker)
        self._hand_out()

    def close(self) -> None:
        for worker in self._workers:
            worker.stop(wait=True)


class _Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._is_replacement = False

    @property
    def is_started(self) -> bool:
        return self._executor is not None

    def prepare(self, job: bytes) -> None:
        """Starts the process, and has it import what such a job needs."""
        if not self.is_started:
            meter.run(None, self._submit, _import_for, job)

    def _submit(self, work: Callable[[bytes], Any], job: bytes) -> Future[Any]:
        self._executor = self._executor or self._start()
        return self._executor.submit(work, job)

    def _start(self) -> ProcessPoolExecutor:
        # A forked child would keep the port and the data folder's lock after a kill.
        context = multiprocessing.get_context("spawn")
        executor = ProcessPoolExecutor(1, context, _init_worker, (self._niceness,))
        executor.submit(int)  # Its first job starts the process.
        # With the worker's ends open here too, its death would leave the executor waiting for ever
        # to read the rest of an answer, or before Python 3.11.5 to write the rest of a job.
        executor._result_queue._writer.close()  # type: ignore[attr-defined]
        executor._call_queue._reader.close()  # type: ignore[attr-defined]
        if self._is_replacement:
            # Anyone can cause these, so even their imports must give way to the event loop.
            for pid in executor._processes:
                _give_way(pid, self._niceness, os.getpid())
        return executor

    async def run(self, job: bytes) -> bytes | _Pickled:
        try:
            # Starting a process takes long, and is no fault of whoever needs it first.
            payer = meter.payer if self.is_started else None
            future: Future[bytes | _Pickled] = meter.run(payer, self._submit, _work, job)
            return await asyncio.wrap_future(future)
        except (BrokenProcessPool, asyncio.CancelledError):
            self.stop(wait=False)
            raise

    def stop(self, *, wait: bool) -> None:
        if self._executor:
            # The executor has no public way to end a running job before Python 3.14.
            for process in list((self._executor._processes or {}).values()):
                process.kill()
            self._executor.shutdown(wait, cancel_futures=True)
            self._executor, self._is_replacement = None, True


def _import_for(job: bytes) -> None:
    pickle.loads(job)


def _work(job: bytes) -> bytes | _Pickled:
    """Bytes go as they are. They may be megabytes, which the event loop would have to copy."""
    result = pickle.loads(job)()
    return result if isinstance(result, bytes) else _Pickled(pickle.dumps(result))


def _init_worker(niceness: int) -> None:
    # A signal to the whole group is for the server, which may need its workers while it drains.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.SIG_IGN)
    _give_way(os.getpid(), niceness, os.getppid())
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _give_way(pid: int, niceness: int, server: int) -> None:
    if hasattr(os, "setpriority"):
        with suppress(ProcessLookupError):
            os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(os.PRIO_PROCESS, server) + niceness)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Workers:
    """A pool for each kind of work, so that no kind holds up another."""

    def __init__(self) -> None:
        self.rules = Pool(2, niceness=15, time_limit=30, urgent=True)
        """Deals, hints and replays. With less niceness they delay moves where they share a core."""
        self.passwords = Pool(2, niceness=5, time_limit=30)
        self.files = Pool(1, niceness=15, time_limit=300)
        self.pairing = Pool(2, niceness=10, time_limit=120)
        """The rounds of Swiss tournaments."""
        self.thinking = Pool(min(8, max(2, (os.cpu_count() or 2) - 1)), niceness=15, time_limit=60)

    def close(self) -> None:
        for pool in (self.rules, self.passwords, self.files, self.pairing, self.thinking):
            pool.close()
