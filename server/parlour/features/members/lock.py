"""One at a time on all nodes, for what reads many records and then changes some."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from parlour.runtime.ids import new_id
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.store.store import Unavailable

LEASE = 15_000
"""How long the others wait for a holder who has died."""
RETRY_SECONDS = 0.1


class Lease(Stored, frozen=True):
    holder: str
    until: int
    """Service time."""


class Locks(Kind[Lease]):
    prefix = "lock"
    type = Lease
    backed_up = False

    def __init__(self, records: Records) -> None:
        self._records = records

    @asynccontextmanager
    async def hold(self, name: str) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        """Waits its turn, and gives a function that long work calls to keep the lock.

        That raises Unavailable if another holder has come between, since what was read is stale.
        """
        record, holder, now = self._records.get(self, name), new_id(), self._records.heartbeat.now

        def take(old: Lease | None) -> Lease:
            is_taken = old and old.holder != holder and now() < old.until
            return old if old and is_taken else Lease(holder, now() + LEASE)

        async def renew() -> None:
            lease = await record.change(
                lambda old: take(old) if old and old.holder == holder else old
            )
            if not (lease and lease.holder == holder):
                raise Unavailable("It was too slow, and other work has come between.")

        while (lease := await record.change(take)) and lease.holder != holder:  # noqa: ASYNC110
            await asyncio.sleep(RETRY_SECONDS)
        try:
            yield renew
        finally:
            with suppress(Unavailable):
                await record.change(lambda old: None if old and old.holder == holder else old)
