"""Worker processes, for all that is too slow for the event loop."""

import asyncio
import heapq
import itertools
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

from parlour.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")
MAX_WAITING = 500


class Pool:
    """Processes start when first needed, and one that dies or hangs is replaced."""

    def __init__(self, size: int, niceness: int, time_limit: float) -> None:
        self.size = size
        self._time_limit = time_limit
        self._workers = [_Worker(niceness) for _ in range(size)]
        self._idle = list(self._workers)
        self._waiting: list[tuple[bool, int, asyncio.Future[_Worker]]] = []
        self._arrivals = itertools.count()

    @property
    def backlog(self) -> int:
        """How many urgent jobs wait for a worker."""
        return sum(not patient for patient, _, _ in self._waiting)

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._run(False, work, *args, **kwargs)

    async def run_when_idle(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Gives way to every `run`, so keep each piece of work short."""
        return await self._run(True, work, *args, **kwargs)

    async def _run(
        self, patient: bool, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        worker = await self._acquire(patient)
        try:
            async with asyncio.timeout(self._time_limit):
                try:
                    return await worker.run(work, *args, **kwargs)
                except BrokenProcessPool:
                    return await worker.run(work, *args, **kwargs)
        except TimeoutError:
            problem = f"That took more than {self._time_limit:.0f} seconds."
            raise Refusal("limit_reached", problem) from None
        finally:
            self._release(worker)

    async def _acquire(self, patient: bool) -> "_Worker":
        if self._idle:
            return self._idle.pop()
        if len(self._waiting) >= MAX_WAITING:
            raise Refusal("unavailable", "The server is too busy. Try again shortly.")
        turn: asyncio.Future[_Worker] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (patient, next(self._arrivals), turn))
        try:
            return await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._release(turn.result())
            raise

    def _release(self, worker: "_Worker") -> None:
        while self._waiting:
            _, _, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                return turn.set_result(worker)
        return self._idle.append(worker)

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()


class _Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._executor is None:
            # A forked child would keep the port and the data folder's lock after a kill.
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(1, context, _settle_in, (self._niceness,))
        try:
            return await asyncio.wrap_future(self._executor.submit(work, *args, **kwargs))
        except (BrokenProcessPool, asyncio.CancelledError):
            self.stop()
            raise

    def stop(self) -> None:
        if self._executor:
            # The executor has no public way to end a running job before Python 3.14.
            for process in list((self._executor._processes or {}).values()):
                process.kill()
            self._executor.shutdown(cancel_futures=True)
            self._executor = None


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server to handle.
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Workers:
    """A pool for each kind of work, so that no kind holds up another."""

    def __init__(self) -> None:
        self.rules = Pool(2, niceness=5, time_limit=30)
        """Deals, hints and replays: someone is waiting."""
        self.files = Pool(1, niceness=15, time_limit=300)
        self.thinking = Pool(min(8, max(2, (os.cpu_count() or 2) - 1)), niceness=15, time_limit=60)

    def close(self) -> None:
        for pool in (self.rules, self.files, self.thinking):
            pool.close()
