"""A node's background work."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from contextvars import Context
from typing import Any, TypeVar

from parlour.refusal import Refusal
from parlour.runtime.loop_budget import meter
from parlour.store.store import Unavailable

T = TypeVar("T")
log = logging.getLogger(__name__)


async def gather(works: Iterable[Awaitable[T]]) -> list[T]:
    """Like `asyncio.gather`, but whoever pays for the present step pays for these too."""
    return await asyncio.gather(*(meter.run_steps(meter.payer, work) for work in works))


async def wait_until_set(event: asyncio.Event, seconds: float) -> bool:
    """False if the time ran out first."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await event.wait()
    return False


class Tasks:
    def __init__(self) -> None:
        self.running: set[asyncio.Task[object]] = set()
        self._is_closed = False

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Whoever pays for the present step pays for it too. It has no asker."""
        if self._is_closed:
            work.close()
            return
        charged = meter.run_steps(meter.payer, work) if meter.payer else work
        task = asyncio.create_task(charged, context=Context())
        self.running.add(task)
        task.add_done_callback(self._finished)

    def keep_running(self, loop: Callable[[], Awaitable[None]]) -> None:
        """Restarts the loop if it fails, since the node would look healthy without it."""

        async def run() -> None:
            while True:
                try:
                    await loop()
                except Exception:
                    log.exception("A background loop failed, and starts again")
                    await asyncio.sleep(1)

        meter.run(None, self.spawn, run())

    def _finished(self, task: asyncio.Task[object]) -> None:
        self.running.discard(task)
        error = None if task.cancelled() else task.exception()
        # Work that the store's absence interrupts is found again by the sweep or a due time.
        if error and not isinstance(error, Unavailable | Refusal):
            log.error("Background work failed", exc_info=error)

    async def close(self) -> None:
        self._is_closed = True  # A task that is being cancelled may spawn another.
        for task in self.running:
            task.cancel()
        await asyncio.gather(*self.running, return_exceptions=True)
