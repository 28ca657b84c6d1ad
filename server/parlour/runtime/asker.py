"""Who waits for the present task's answer, so that features need not hand that on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from parlour.runtime.accounts import Account, meter


class Asker:
    """A socket, or an HTTP request."""

    __slots__ = ("_listeners", "account", "is_gone")

    def __init__(self, account: Account | None) -> None:
        self.account, self.is_gone = account and account.main, False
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
"""None in background work, which others may be waiting for: it is never slowed or dropped."""


async def take_turn() -> None:
    """Before a costly step in the middle of a request. Many may have begun while it was cheap."""
    if (asker := ASKER.get()) and asker.account:
        await (meter.payer or asker.account).turn()
