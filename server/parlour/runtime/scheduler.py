"""Claims the records that have come due, on service time or on the calendar."""

import asyncio
import logging
from hashlib import blake2s
from heapq import heappop, heappush
from time import monotonic
from typing import NamedTuple

from parlour.refusal import Refusal
from parlour.runtime.heartbeat import SILENT
from parlour.runtime.records import Records
from parlour.runtime.stored import unreadable
from parlour.runtime.tasks import wait_until_set
from parlour.store.store import (
    CLAIM_LEASE,
    EVERYTHING,
    NEVER,
    STAMP_SIZE,
    Beat,
    Damaged,
    Share,
    Unavailable,
    Write,
)

log = logging.getLogger(__name__)
BEAT = 1000
RETRY_SECONDS = 0.25
CLAIMED_AT_ONCE = 200
LONGEST_RETRY = 86_400_000


class Claim(NamedTuple):
    key: str
    calendar: bool


def share_of(node: str, beat: Beat) -> Share:
    """Shares are drawn each second, so no work stays with a node that is dead or can't read it."""
    if beat.is_standing:  # The next second never comes, and a dead node never falls silent.
        return EVERYTHING
    nodes = [name for name, last in beat.last_beats.items() if last + SILENT > beat.now]
    nodes.sort(key=lambda name: blake2s(f"{beat.now // BEAT} {name}".encode()).digest())
    return Share(nodes.index(node), len(nodes))


class Scheduler:
    """It also sends the node's heartbeat, since it needs the store's time."""

    def __init__(self, records: Records) -> None:
        self._records, self._heartbeat = records, records.heartbeat
        self._next_tick = self._next_calendar = 0
        """Both are service time."""
        self._own: list[tuple[int, str]] = []
        """A heap of the due times that this node has set for the next second, with their keys."""
        self._wake = asyncio.Event()
        self._running: dict[Claim, int | None] = {}
        """Claims being worked on, each with the time when it was claimed again, if it was."""
        self._failures: dict[Claim, tuple[bytes, int]] = {}
        """The stamp that each failed with, and how long it was then put off."""
        records.due_time_set = self._remember

    def _remember(self, key: str, due: int) -> None:
        """This node sees to work that it sets for soon, as the others may have just looked."""
        if NEVER < due < self._heartbeat.now() + BEAT:
            heappush(self._own, (due, key))
            if due < self._next_tick:
                self._next_tick = due
                self._wake.set()

    async def run(self) -> None:
        while True:
            try:
                await self._tick()
            except Unavailable:  # The store has logged why.
                await asyncio.sleep(RETRY_SECONDS)
            else:
                await self._sleep()

    async def _sleep(self) -> None:
        # Another beat may set service time back meanwhile, by the length of an outage.
        end = monotonic() + BEAT / 1000
        while (left := self._next_tick - self._heartbeat.now()) > 0:
            self._wake.clear()
            if not await wait_until_set(self._wake, min(left / 1000, end - monotonic())):
                return

    async def _tick(self) -> None:
        # Only time read from the store lets a flag fall, since an outage is left out of it.
        beat = await self._heartbeat.beat()
        now, own = beat.now, self._own
        share, keys = share_of(self._heartbeat.node, beat), set()
        while own and own[0][0] <= now:
            keys.add(heappop(own)[1])
        soonest = await self._claim(now, share._replace(keys=keys), calendar=False)
        if soonest <= now:  # There was more than one claim takes, so these may have been left.
            for key in keys:
                heappush(own, (now, key))
        next_second = now + BEAT - now % BEAT
        if beat.is_standing or not now < self._next_calendar <= next_second:
            calendar = await self._claim(beat.unix, share, calendar=True)
            self._next_calendar = min(next_second, now + calendar - beat.unix)
        if beat.is_standing:  # A time just ahead never comes, so waiting for it would spin.
            self._next_tick = now + BEAT
        else:
            self._next_tick = min(soonest, self._next_calendar, own[0][0] if own else soonest)

    async def _claim(self, now: int, share: Share, *, calendar: bool) -> int:
        """Starts the work that is due, and returns the time for the next look."""
        keys, soonest = await self._records.store.claim_due(now, CLAIMED_AT_ONCE, calendar, share)
        for key in keys:
            self._start(Claim(key, calendar), now)
        return now + BEAT if soonest is None else soonest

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
