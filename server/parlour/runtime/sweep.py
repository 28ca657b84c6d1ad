"""Compares cached records with the store, so that a lost notification heals.

Whatever can lose one is reported with the heartbeat, and every node then compares all that it has.
At other times an idle record is compared only rarely, so that it costs the store next to nothing.
"""

import asyncio
from collections.abc import Iterator, Sequence

from parlour.runtime.records import Records
from parlour.store.store import PartialFailure, Unavailable

SWEEP_SECONDS = 5.0
STEP_SECONDS = 0.1
DOUBT = 15_000
"""For so many milliseconds after a notification may have been lost, no record counts as idle."""
ACTIVE_ROUNDS, IDLE_ROUNDS = 3, 60
"""A record is compared in each of the first 3 rounds after a change, and then in every 60th."""


async def sweep(records: Records) -> None:
    while True:
        keys = list(records.cache)
        steps = round(SWEEP_SECONDS / STEP_SECONDS)
        for step in range(steps):
            await asyncio.sleep(STEP_SECONDS)
            stale, records.stale = records.stale, set()
            try:
                await _compare(records, [*stale, *_worth_comparing(records, keys[step::steps])])
            except Unavailable:
                records.stale |= {key for key in stale if key in records.cache}


def _worth_comparing(records: Records, keys: Sequence[str]) -> Iterator[str]:
    is_in_doubt = records.heartbeat.latest < records.heartbeat.news_lost + DOUBT
    for key in keys:
        if record := records.cache.get(key):
            record.idle_rounds = idle = record.idle_rounds + 1
            if is_in_doubt or idle <= ACTIVE_ROUNDS or idle % IDLE_ROUNDS == 0:
                yield key


async def _compare(records: Records, keys: Sequence[str]) -> None:
    keys = [key for key in keys if key in records.cache]
    try:
        stamps: Sequence[bytes | Unavailable] = await records.store.stamps(keys) if keys else []
    except PartialFailure as failure:
        stamps = failure.results
    for key, stamp in zip(keys, stamps, strict=True):
        record = records.cache.get(key)
        if isinstance(stamp, Unavailable):
            records.mark_stale(key)
        elif record and record.stamp != stamp:
            record.idle_rounds = 0  # So it is compared again, should this read fail.
            records.tasks.spawn(record.refresh())
