"""Claims what has come due. Any node may do it, and doing it twice is harmless."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from parlour.live import keys
from parlour.live.tending import tend_room
from parlour.refusal import Refusal
from parlour.store.store import STAMP_SIZE, Unavailable, Write

if TYPE_CHECKING:
    from parlour.live.node import Node

log = logging.getLogger(__name__)
BEAT = 1000
RETRY_SECONDS = 0.25
CLAIMED_AT_ONCE = 200
AFTER_FAILURE = 600_000
LEFT_TO_OTHERS = ("newer_format", "unknown_game", "unavailable")
"""Refusals after which another node, or this one later, may well do better."""


class Duties:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._cache = node.cache
        self._running: dict[str, int | None] = {}
        """For each key in hand, the time at which it was claimed again, if it was."""

    async def run(self) -> None:
        cache, away = self._cache, False
        while True:
            try:
                seconds = await self._tick()
                if away:
                    log.warning("The store is back")
                away = False
            except Unavailable as error:
                if not away:
                    log.warning("The store does not answer", extra={"cause": error})
                away, seconds = True, RETRY_SECONDS
            with suppress(TimeoutError):
                await asyncio.wait_for(cache.sooner.wait(), seconds)

    async def _tick(self) -> float:
        """Returns the seconds until the next."""
        cache = self._cache
        cache.sooner.clear()
        # Only time read from the store lets a flag fall: an outage is left out of it.
        now = await cache.heartbeat.beat()
        self._node.count_nodes()
        cache.next_due = now + BEAT
        claimed, soonest = await cache.store.claim_due(now, CLAIMED_AT_ONCE)
        for key in claimed:
            if key in self._running:
                self._running[key] = now
            else:
                self._running[key] = None
                cache.spawn(self._attend(key, now))
        if soonest is not None:
            cache.next_due = min(cache.next_due, soonest)
        return max(1, cache.next_due - cache.heartbeat.now()) / 1000

    async def _attend(self, key: str, now: int) -> None:
        try:
            await self._do(key, now)
        except Unavailable:
            pass  # The claim lapses, and the key comes due again.
        except Exception as error:
            if isinstance(error, Refusal) and error.code in LEFT_TO_OTHERS:
                return
            log.error("Due work failed", exc_info=error, extra={"key": key})
            stamp = (await self._cache.loads.ask(key))[:STAMP_SIZE]
            await self._cache.store.commit([Write(key, stamp, None, due=now + AFTER_FAILURE)])
        finally:
            if (again := self._running.pop(key)) is not None:
                self._running[key] = None
                self._cache.spawn(self._attend(key, again))

    async def _do(self, key: str, now: int) -> None:
        node = self._node
        match key.partition(":"):
            case (keys.ROOM, _, room_id):
                with node.table(room_id) as table:
                    await tend_room(table, now)
            case (keys.LOUNGE, _, room_id):
                with node.company(room_id) as company:
                    await company.tidy()
            case (keys.WAITLIST, _, _):
                await node.matchmaker.open_rooms()
