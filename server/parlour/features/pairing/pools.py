"""This node's seeks, and its upkeep of the waitlists that they are in. It follows no others."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from parlour.features.lobby.listed_rooms import ListedRooms
from parlour.features.notices.feature import Notices
from parlour.features.pairing import waitlist
from parlour.features.pairing.kind import WaitlistKind, reminders_for
from parlour.features.pairing.messages import Paired, SeekEnded
from parlour.features.pairing.reservations import Reservations
from parlour.features.pairing.waitlist import EMPTY, Match, Seeker, Waitlist
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.ids import new_id
from parlour.runtime.records import Records
from parlour.runtime.tasks import gather
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Unavailable
from parlour.web.session import Session

RETRY_SECONDS = 1


class Waiting(NamedTuple):
    session: Session
    pool: str


@dataclass
class _Followed:
    record: CachedRecord[Waitlist]
    reservations: set[tuple[str, str]] = field(default_factory=set)
    """Those that this node has to release. It follows the pool until there are none."""
    has_news: bool = False
    is_tended: bool = False


class Pools(Watcher[Waitlist]):
    def __init__(
        self,
        kind: WaitlistKind,
        reservations: Reservations,
        listed: ListedRooms,
        notices: Notices,
        records: Records,
        topics: Topics,
    ) -> None:
        self._kind, self._reservations = kind, reservations
        self._listed, self._notices = listed, notices
        self._heartbeat, self._tasks, self._topics = records.heartbeat, records.tasks, topics
        self.waiting: dict[str, Waiting] = {}
        """The seeks of this node's sockets, by ticket."""
        self._entering: set[str] = set()
        """The tickets that the store may not have yet."""
        self._followed: dict[str, _Followed] = {}

    def start(self) -> None:
        self._topics.listen(reminders_for(self._heartbeat.node), self._reminded)
        self._heartbeat.when_nodes_die.append(lambda _: self._tend(*self._followed))
        self._tasks.keep_running(self._keep_trying)

    async def enter(
        self, seeker: Seeker, session: Session, avoids: Callable[[], tuple[str, ...]]
    ) -> None:
        pool, ticket = seeker.pool(), seeker.ticket
        record = self._kind.record(pool)
        if pool not in self._followed:
            self._followed[pool] = _Followed(record)
            self._topics.track(record)
        self._followed[pool].reservations.add((seeker.player, ticket))
        self.waiting[ticket] = Waiting(session, pool)
        self._entering.add(ticket)
        try:
            await self._listed.observe(self._try_listed_rooms)
            await record.change(lambda old: waitlist.enter(old or EMPTY, seeker))
            await self._reservations.take(seeker, self._withdraw)
            await record.change(
                lambda old: self._updated(old and waitlist.confirm(old, ticket, avoids()))
            )
        except Exception:
            self.cancel(session)
            raise
        finally:
            self._entering.remove(ticket)
            self._tend(pool)

    def _tickets_of(self, session: Session) -> list[str]:
        return [ticket for ticket, one in self.waiting.items() if one.session is session]

    def cancel(self, session: Session) -> None:
        for ticket in self._tickets_of(session):
            self._tend(self.waiting.pop(ticket).pool)

    async def make_way(self, session: Session) -> None:
        """Ends the socket's seek. If it has just been paired, this refuses, and it is told so."""
        try:
            for ticket in self._tickets_of(session):
                await self._withdraw(self.waiting[ticket].pool, ticket)
        except Unavailable:
            self.cancel(session)
            raise
        self.cancel(session)

    async def _withdraw(self, pool: str, ticket: str) -> None:
        await self._kind.record(pool).change(
            lambda old: waitlist.withdraw(self._updated(old) or EMPTY, ticket)
        )

    def changed(self, record: CachedRecord[Waitlist], old: Waitlist | None, *, ours: bool) -> None:
        waited = (match for match in (old or EMPTY).matches if not match.announced)
        node = self._heartbeat.node
        unannounced = {one.ticket for match in waited for one in match.seekers if one.node == node}
        for match in (record.value or EMPTY).matches:
            for seeker in match.seekers if match.announced else ():
                if waiting := self.waiting.pop(seeker.ticket, None):
                    waiting.session.send(frame(Paired(match.room)))
                elif match.is_listed and seeker.ticket in unannounced:
                    self._notices.tell_of_start(match.room, seeker.player)  # They gave up too late.
        self._tend(record.id)

    def _reminded(self, pool: bytes | None) -> None:
        if pool:
            self._tasks.spawn(self._kind.record(pool.decode()).change(self._updated))

    async def _keep_trying(self) -> None:
        """Rating windows widen, and hosts become free, with no change to the pool."""
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            for pool, followed in self._followed.items():
                if len((followed.record.value or EMPTY).seekers) > 1:
                    self._tend(pool)
            if self._followed:
                self._try_listed_rooms()

    def _try_listed_rooms(self) -> None:
        self._tend(*waitlist.free_rooms(self._listed.shown()))

    def _tend(self, *pools: str) -> None:
        for followed in filter(None, map(self._followed.get, pools)):
            followed.has_news = True
            if not followed.is_tended:
                followed.is_tended = True
                self._tasks.spawn(self._catch_up(followed))

    async def _catch_up(self, followed: _Followed) -> None:
        record = followed.record
        try:
            while followed.has_news:
                followed.has_news = False
                try:
                    if self._updated(record.value) is not record.value:
                        await record.change(self._updated)
                    await self._see_out(followed)
                    await self._fill_a_listed_room(followed)
                except (Unavailable, Refusal):
                    followed.has_news = True
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            followed.is_tended = False
        if not followed.reservations:
            self._topics.untrack(self._followed.pop(record.id).record)
        if not self._followed:
            self._listed.stop_observing(self._try_listed_rooms)

    def _updated(self, old: Waitlist | None) -> Waitlist | None:
        beat = self._heartbeat
        return old and waitlist.update(
            old, beat.node, self.waiting, beat.living, new_id(), beat.now()
        )

    async def _see_out(self, followed: _Followed) -> None:
        """Releases those who have left the pool, and tells any who don't know."""

        async def release(player: str, ticket: str) -> None:
            if not await self._reservations.release(player, followed.record.id, ticket):
                await followed.record.refresh()  # The cache was wrong.
                return
            followed.reservations.discard((player, ticket))
            if (waiting := self.waiting.get(ticket)) and waiting.session.player == player:
                self.waiting.pop(ticket).session.send(frame(SeekEnded()))

        gone = followed.reservations - (followed.record.value or EMPTY).reservations()
        await gather(
            release(*reservation) for reservation in gone if reservation[1] not in self._entering
        )

    async def _fill_a_listed_room(self, followed: _Followed) -> None:
        record, beat = followed.record, self._heartbeat

        def possible(value: Waitlist | None) -> list[Match]:
            if not (value and value.seekers):
                return []
            rooms = waitlist.free_rooms(self._listed.shown()).get(record.id, ())
            return list(waitlist.listed_matches(value, beat.node, rooms, beat.now()))

        def begin(match: Match, old: Waitlist | None) -> Waitlist | None:
            new = self._updated(old)
            return waitlist.begin(new, match) if new and match in possible(new) else new

        matches = possible(record.value)
        busy = await gather(self._reservations.record(match.host).refresh() for match in matches)
        for match, is_busy in zip(matches, busy, strict=True):
            if not is_busy and await self._reservations.take_host(match):
                followed.reservations.add((match.host, match.seekers[0].ticket))
                followed.has_news = True
                await record.change(partial(begin, match))
                return
