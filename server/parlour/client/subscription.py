"""What a room and a tournament have in common: news that can be waited for, and an end."""

import asyncio


class Subscription:
    def __init__(self) -> None:
        self._changed = asyncio.Event()
        self._ended: Exception | None = None

    async def _change(self) -> None:
        if self._ended:
            raise self._ended
        self._changed.clear()
        await self._changed.wait()

    def _end(self, why: Exception) -> None:
        self._ended = why
        self._changed.set()
