"""Who waits for the present task's answer, so that features need not hand that on."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from parlour.runtime.loop_budget import LoopBudget, meter


class Asker:
    """A socket, or an HTTP request."""

    __slots__ = ("_listeners", "budget", "is_gone")

    def __init__(self, budget: LoopBudget | None) -> None:
        self.budget, self.is_gone = budget and budget.main, False
        self._listeners: tuple[Callable[[], None], ...] = ()

    def leave(self) -> None:
        self.is_gone, listeners, self._listeners = True, self._listeners, ()
        for listener in listeners:
            listener()

    @contextmanager
    def when_gone(self, listener: Callable[[], None]) -> Iterator[None]:
        self._listeners += (listener,)
        if self.is_gone:
            self.leave()
        try:
            yield
        finally:
            self._listeners = tuple(other for other in self._listeners if other is not listener)


ASKER: ContextVar[Asker | None] = ContextVar("asker", default=None)
"""None in background work, which others may be waiting for, so that it is not dropped."""
CAUSE: ContextVar[str | None] = ContextVar("cause", default=None)
"""While an effect is applied: a name for the address that caused it, or else its sender's key."""


class SharedLock:
    """Held with no asker, so that nobody waits behind another address's debt."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def __aenter__(self) -> None:
        await self._lock.acquire()
        self._asker = ASKER.set(None)

    async def __aexit__(self, *error: object) -> None:
        self._lock.release()
        ASKER.reset(self._asker)


async def take_turn() -> None:
    """Before a costly step in the middle of a request, or between the parts of one."""
    if (asker := ASKER.get()) and asker.budget:
        meter.switch(meter.payer)  # Charges the work so far, which may have earned a rest.
        await (meter.payer or asker.budget).turn()
