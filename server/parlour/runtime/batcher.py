"""Grouped calls to the store."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextvars import Context
from time import monotonic
from typing import Generic, TypeVar

from parlour.store.store import Damaged, PartialFailure, Unavailable

In = TypeVar("In")
Out = TypeVar("Out")
log = logging.getLogger(__name__)
LARGEST_BATCH = 500
BUSY_ITEMS, TURNS_WHEN_BUSY = 6, 4
"""With 6 items waiting, or more, the event loop gets 4 turns before a batch that has room goes.

The last batch's answers then go out, and requests that have arrived meanwhile join this one.
"""


class Batcher(Generic[In, Out]):
    """While one batch is in flight the next collects. There is no timer: a lone item goes now."""

    def __init__(
        self,
        call: Callable[[Sequence[In]], Awaitable[Sequence[Out]]],
        failed: Callable[[float], None] | None = None,
    ) -> None:
        """`failed` is given the seconds that a batch took to fail."""
        self._failed = failed
        self.items_sent = self.batches_sent = 0
        self.seconds_waited = 0.0
        self._call = call
        self._items: list[In] = []
        self._callbacks: list[Callable[[Out | Unavailable], None]] = []
        self._runner: asyncio.Task[None] | None = None
        self._stays_ready = False
        self._wake: asyncio.Future[None] | None = None

    def stay_ready(self, *, wanted: bool) -> None:
        """Keep the task between batches. Making one is a twentieth of a lone move's time."""
        self._stays_ready = wanted
        self._resume()

    def _resume(self) -> None:
        wake, self._wake = self._wake, None
        if wake and not wake.done():
            wake.set_result(None)

    def add(self, item: In, callback: Callable[[Out | Unavailable], None]) -> None:
        self._items.append(item)
        self._callbacks.append(callback)
        if self._runner is None:
            # It serves everyone, so it must not wait for the turn of whoever asked first.
            self._runner = asyncio.create_task(self._run(), context=Context())
        elif self._wake:
            self._resume()

    async def ask(self, item: In) -> Out:
        answer: asyncio.Future[Out | Unavailable] = asyncio.get_running_loop().create_future()
        self.add(item, lambda result: None if answer.done() else answer.set_result(result))
        result = await answer
        if isinstance(result, Unavailable):
            raise (Damaged if isinstance(result, Damaged) else Unavailable)(*result.args)
        return result

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while self._items or self._stays_ready:
            if self._items:
                if BUSY_ITEMS <= len(self._items) < LARGEST_BATCH:
                    for _ in range(TURNS_WHEN_BUSY):
                        await asyncio.sleep(0)
                await self._send()
            else:
                self._wake = loop.create_future()
                await self._wake
        self._runner = None

    async def _send(self) -> None:
        items, sent = self._items[:LARGEST_BATCH], monotonic()
        results: Sequence[Out | Unavailable]
        is_whole = False
        try:
            results = await self._call(items)
            is_whole = True
        except PartialFailure as failure:
            results = failure.results
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("A call to the store failed")
            # Those who queued meanwhile fail too, rather than wait for a second time-out.
            results = [Unavailable(str(error))] * len(self._items)
        if self._failed and not is_whole:
            self._failed(monotonic() - sent)
        self.items_sent += len(items)
        self.batches_sent += 1
        self.seconds_waited += monotonic() - sent
        callbacks = self._callbacks[: len(results)]
        del self._items[: len(results)], self._callbacks[: len(results)]
        for at, callback in enumerate(callbacks):
            try:
                callback(results[at])
            except Exception:
                log.exception("A store's answer could not be handled")
