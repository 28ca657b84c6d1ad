"""Which server holds a key. The base class is a single Redis, which holds them all."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from redis import ResponseError
from redis.exceptions import MovedError

from parlour.store.redis.calls import Call
from parlour.store.redis.errors import ErrorReply
from parlour.store.redis.server import Server, Wait
from parlour.store.store import Unavailable

log = logging.getLogger(__name__)
CHECK_SECONDS = 1.0
SHORTEST_PAUSE = 0.1


class Topology:
    sharded = False
    """If so, one call may touch only one bucket."""

    def __init__(self, primary: Server) -> None:
        self.on_change: Callable[[], None] = lambda: None
        """Called when some key has a new owner."""
        self._primary = primary

    def owner(self, key: str) -> Server:
        return self._primary

    def moved(self, redirection: MovedError, sender: Server) -> None:
        raise redirection

    async def run(self, calls: Sequence[Call], wait: Wait, *, patient: bool = True) -> list[Any]:
        """For each call, its reply or an Unavailable.

        If `patient`, a call whose slot is moving is retried for a while before it is Postponed.
        """
        try:
            replies = await self._primary.run(calls, wait)
        except Unavailable as error:
            self.suspect_failover()
            return [error] * len(calls)
        return [ErrorReply(str(r)) if isinstance(r, ResponseError) else r for r in replies]

    def suspect_failover(self) -> None:
        """A server has failed, so another may have taken its place."""

    async def close(self) -> None:
        self._primary.close()


class ChangingTopology(Topology):
    """Keeps asking which servers are primaries, since a replaced one may go on answering."""

    def __init__(self, primary: Server) -> None:
        super().__init__(primary)
        self._suspected = asyncio.Event()
        self._watcher: asyncio.Task[None] | None = None

    async def find_primaries(self) -> None:
        """Find the current primaries. Raises Unavailable if no server can name them."""
        raise NotImplementedError

    async def start(self) -> None:
        try:
            await self.find_primaries()
        except Unavailable:
            await self.close()
            raise
        self._watcher = asyncio.create_task(self._watch())

    def suspect_failover(self) -> None:
        self._suspected.set()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(SHORTEST_PAUSE)
            with suppress(TimeoutError):
                async with asyncio.timeout(CHECK_SECONDS):
                    await self._suspected.wait()
            self._suspected.clear()
            try:
                await self.find_primaries()
            except Unavailable as error:
                log.debug("Can't tell which Redis is the primary: %s", error)

    async def close(self) -> None:
        if self._watcher:
            self._watcher.cancel()
            await asyncio.wait([self._watcher])
        await super().close()
