"""Claims the records that have come due, on service time or on the calendar."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from parlour.refusal import Refusal
from parlour.runtime.records import Records
from parlour.runtime.stored import unreadable
from parlour.store.store import CLAIM_LEASE, NEVER, STAMP_SIZE, Damaged, Unavailable, Write

log = logging.getLogger(__name__)
BEAT = 1000
RETRY_SECONDS = 0.25
CLAIMED_AT_ONCE = 200
LONGEST_RETRY = 86_400_000


class Claim(NamedTuple):
    key: str
    calendar: bool


class Scheduler:
    """It also sends the node's heartbeat, since it needs the store's time."""

    def __init__(self, records: Records) -> None:
        self._records, self._heartbeat = records, records.heartbeat
        self._next_tick = self._next_calendar = 0
        self._wake = asyncio.Event()
        self._running: dict[Claim, int | None] = {}
        """Claims being worked on, each with the time when it was claimed again, if it was."""
        self._failures: dict[Claim, tuple[bytes, int]] = {}
        """The stamp that each failed with, and how long it was then put off."""
        records.due_time_set = self._wake_by

    def _wake_by(self, due: int) -> None:
        if NEVER < due < self._next_tick:
            self._wake.set()

    async def run(self) -> None:
        while True:
            try:
                seconds = await self._tick()
            except Unavailable:  # The store has logged why.
                seconds = RETRY_SECONDS
            with suppress(TimeoutError):
                await asyncio.wait_for(self._wake.wait(), seconds)

    async def _tick(self) -> float:
        """Returns the seconds until the next."""
        self._wake.clear()
        # Only time read from the store lets a flag fall, since an outage is left out of it.
        beat = await self._heartbeat.beat()
        self._next_tick = beat.now + BEAT
        wait = await self._claim(beat.now, calendar=False)
        if not 0 < self._next_calendar - beat.unix <= BEAT:
            self._next_calendar = beat.unix + await self._claim(beat.unix, calendar=True)
        self._next_tick = beat.now + min(wait, self._next_calendar - beat.unix)
        # Another beat may have set service time back meanwhile, by the length of an outage.
        return max(1, min(BEAT, self._next_tick - self._heartbeat.now())) / 1000

    async def _claim(self, now: int, *, calendar: bool) -> int:
        """Starts the work that is due, and returns the milliseconds until the next look."""
        keys, soonest = await self._records.store.claim_due(now, CLAIMED_AT_ONCE, calendar)
        for key in keys:
            self._start(Claim(key, calendar), now)
        return BEAT if soonest is None else max(0, min(BEAT, soonest - now))

    def _start(self, claim: Claim, now: int) -> None:
        if claim in self._running:
            self._running[claim] = now
        else:
            self._running[claim] = None
            self._records.tasks.spawn(self._attend(claim, now))

    async def _attend(self, claim: Claim, now: int) -> None:
        try:
            await self._work(claim, now)
            self._failures.pop(claim, None)
        except Exception as error:
            # While the store is away, the claim lapses and the record comes due again.
            if isinstance(error, Damaged) or not isinstance(error, Unavailable):
                await self._put_off(claim, error)
        finally:
            if (again := self._running.pop(claim)) is not None:
                self._start(claim, again)

    async def _work(self, claim: Claim, now: int) -> None:
        if (record := self._records.find(claim.key)) is None:
            raise unreadable("no such kind of record")
        if (value := await record.refresh()) is not None:
            work = record.kind.when_calendar_due if claim.calendar else record.kind.when_due
            await work(record.id, value, now)
        await record.reschedule(calendar=claim.calendar)

    async def _put_off(self, claim: Claim, error: Exception) -> None:
        """The first tries come soon, since a newer node may be able to read what this one can't."""
        try:
            stamp = (await self._records.loads.ask(claim.key))[:STAMP_SIZE]
        except Damaged:
            self._records.store.stop_claiming(claim.key)
            return
        # A record that has changed is in use on another node, so the waits start again.
        failed_with, waited = self._failures.get(claim, (None, 0))
        wait = min(LONGEST_RETRY, 2 * waited) if stamp == failed_with else CLAIM_LEASE
        self._failures[claim] = stamp, wait
        fields = {"key": claim.key, "retry_seconds": wait // 1000}
        if isinstance(error, Refusal | Damaged):
            why = error.message if isinstance(error, Refusal) else error
            log.warning("Due work is put off. %s", why, extra=fields)
        else:
            log.error("Due work failed", exc_info=error, extra=fields)
        write = Write(claim.key, stamp, None)
        if claim.calendar:
            write.calendar = self._heartbeat.unix_now() + wait
        else:
            write.due = self._heartbeat.now() + wait
        await self._records.reschedules.ask(write)
