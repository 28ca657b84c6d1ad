"""Compares every cached record with the store in turn, so that a lost notification heals."""

import asyncio
from collections.abc import Sequence

from parlour.runtime.records import Records
from parlour.store.store import PartialFailure, Unavailable

SWEEP_SECONDS = 5.0
STEP_SECONDS = 0.1


async def sweep(records: Records) -> None:
    while True:
        keys = list(records.cache)
        steps = round(SWEEP_SECONDS / STEP_SECONDS)
        for step in range(steps):
            await asyncio.sleep(STEP_SECONDS)
            stale, records.stale = records.stale, set()
            try:
                await _compare(records, [*stale, *keys[step::steps]])
            except Unavailable:
                records.stale |= {key for key in stale if key in records.cache}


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
            records.tasks.spawn(record.refresh())
