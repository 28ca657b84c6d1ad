"""What tests of a store share."""

import asyncio
import os
from contextlib import suppress

from parlour.store.store import Unavailable

PATIENCE = 30


def value(version, data=b"data"):
    return version.to_bytes(8) + os.urandom(8) + data


class Ear:
    def __init__(self):
        self.heard = asyncio.Queue()

    def notified(self, key, value):
        self.heard.put_nowait((key, value))

    def resumed(self, topic):
        self.heard.put_nowait(topic)

    async def next(self):
        async with asyncio.timeout(PATIENCE):
            return await self.heard.get()

    async def wait_for(self, news):
        while await self.next() != news:
            pass


async def answered(call, *args):
    """What a store's method gives, once it is no longer unavailable."""
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(Unavailable):
                return await call(*args)
            await asyncio.sleep(0.03)
