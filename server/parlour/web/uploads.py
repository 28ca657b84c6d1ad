"""Bounds the memory that one address's uploads take, from their first byte to their answer."""

import asyncio
from collections import Counter

from parlour.web.limits import UPLOADING_PER_ADDRESS, count

RETRY_SECONDS = 0.25


class Uploads:
    def __init__(self) -> None:
        self._held: Counter[str] = Counter()

    async def reserve(self, address: str, size: int) -> None:
        """Waits for room, which is then held until the request's task ends."""
        while self._held[address] + size > UPLOADING_PER_ADDRESS:  # noqa: ASYNC110
            await asyncio.sleep(RETRY_SECONDS)
        task = asyncio.current_task()
        assert task
        count(self._held, address, size)
        task.add_done_callback(lambda _: count(self._held, address, -size))
