"""The records that a node has in hand, kept true to the store."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from typing import Any

from parlour.live.batcher import Batcher
from parlour.live.cell import Cell
from parlour.live.heartbeat import Heartbeat
from parlour.refusal import Refusal
from parlour.store.store import NEVER, PartialFailure, Store, Unavailable

log = logging.getLogger(__name__)
SWEEP_SECONDS = 5.0
SWEEP_STEP = 0.1


class Cache:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.heartbeat = Heartbeat(store)
        self.cells: dict[str, Cell[Any]] = {}
        self.commits = Batcher(store.commit)
        # Apart from `commits`, since one batch may not write a key twice.
        self.reschedules = Batcher(store.commit)
        self.loads = Batcher(store.load)
        self.next_due = 0
        """When the node next means to look for due work. `sooner` is set if that is too late."""
        self.sooner = asyncio.Event()
        self.tasks: set[asyncio.Task[None]] = set()
        self._doubted: set[str] = set()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._reap)

    def keep_running(self, loop: Callable[[], Awaitable[None]]) -> None:
        """A node that had lost one of its loops would look healthy, and not be."""

        async def run() -> None:
            while True:
                try:
                    await loop()
                except Exception:
                    log.exception("A background loop failed, and starts again")
                    await asyncio.sleep(1)

        self.spawn(run())

    def _reap(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # Whatever the store's absence interrupts is found again by a sweep or a due time.
        if error and not isinstance(error, Unavailable | Refusal):
            log.error("Background work failed", exc_info=error)

    def expect(self, due: int) -> None:
        if NEVER < due < self.next_due:
            self.sooner.set()

    def doubt(self, key: str) -> None:
        """Have the sweep look at this record next."""
        if key in self.cells:
            self._doubted.add(key)

    async def sweep(self) -> None:
        """Compare every cell with the store in turn, so that a lost notification heals."""
        while True:
            keys = list(self.cells)
            steps = round(SWEEP_SECONDS / SWEEP_STEP)
            for step in range(steps):
                await asyncio.sleep(SWEEP_STEP)
                doubted, self._doubted = self._doubted, set()
                try:
                    await self._compare([*doubted, *keys[step::steps]])
                except Unavailable:
                    self._doubted |= doubted & self.cells.keys()

    async def _compare(self, keys: Sequence[str]) -> None:
        keys = [key for key in keys if key in self.cells]
        try:
            stamps: Sequence[bytes | Unavailable] = await self.store.stamps(keys) if keys else []
        except PartialFailure as failure:
            stamps = failure.results
        for key, stamp in zip(keys, stamps, strict=True):
            cell = self.cells.get(key)
            if isinstance(stamp, Unavailable):
                self.doubt(key)
            elif cell and cell.stamp != stamp:
                self.spawn(cell.refresh())

    async def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)
