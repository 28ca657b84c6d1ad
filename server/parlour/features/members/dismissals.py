"""Closes the sockets of a ban or a sign-out whose notification this node has missed.

The sweep would too, but it can take minutes to reach an account. This reads the latest dismissed.
"""

import asyncio
from contextlib import suppress

from parlour.features.players.kind import DISMISSED
from parlour.runtime.records import Records
from parlour.store.store import Unavailable

LOOK_SECONDS = 2
LOOKS_BACK = 10_000
"""Further than the last look, since a commit bears a time from before it was stored."""


async def watch_for_dismissals(records: Records) -> None:
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        with suppress(Unavailable):
            since = records.heartbeat.unix_now() - LOOKS_BACK
            if count := await records.store.count(DISMISSED, since):
                for row in await records.store.page(DISMISSED, count):
                    records.mark_stale(row.key)
