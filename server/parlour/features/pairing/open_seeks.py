"""The seeks that the lobby shows."""

import asyncio
from contextlib import suppress

from parlour.features.pairing.messages import OpenSeek, Seeks
from parlour.features.pairing.reservations import SEEKS, Reservation, Reservations
from parlour.features.pairing.waitlist import Seeker
from parlour.features.rooms.views import seat_rating
from parlour.runtime.asker import SharedLock
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.paging import read_page
from parlour.runtime.records import Records
from parlour.runtime.tasks import wait_until_set
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer, frame
from parlour.store.store import Unavailable

SHOWN = 50
PAUSE_SECONDS = 0.2
REREAD_SECONDS = 15.0
"""Another node's word of a change can be lost."""


def _row(one: Seeker) -> OpenSeek:
    rating = seat_rating(one.seat())
    return OpenSeek(one.player, one.name, one.game, one.control(), one.member, rating)


class OpenSeeks(Watcher[Reservation]):
    """However many seek, a node tells the others once and reads one page between pauses."""

    def __init__(
        self, reservations: Reservations, records: Records, topics: Topics, followers: set[Viewer]
    ) -> None:
        self._reservations, self._records, self._topics = reservations, records, topics
        self._followers = followers
        self._shown = frame(Seeks([]))
        self._is_listening = self._is_current = self._has_news = False
        self._wake = asyncio.Event()
        self._reading = SharedLock()

    def changed(
        self, record: CachedRecord[Reservation], old: Reservation | None, *, ours: bool
    ) -> None:
        if ours:
            self._has_news = True
            self.mark_stale()

    def mark_stale(self, _: object = None) -> None:
        self._is_current = False
        self._wake.set()

    async def send_to(self, viewer: Viewer) -> None:
        """For one who has just begun to follow the lobby."""
        if not await self._catch_up():
            viewer.send(self._shown, SEEKS)

    async def keep_current(self) -> None:
        while True:
            if not await wait_until_set(self._wake, REREAD_SECONDS):
                self._is_current = False
            if self._has_news:
                self._has_news = False
                self._topics.publish(SEEKS, b"")
            self._wake.clear()
            if self._followers:
                with suppress(Unavailable):
                    await self._catch_up()
            elif self._is_listening:
                self._is_listening = self._is_current = False
                self._topics.stop_listening(SEEKS)
            await asyncio.sleep(PAUSE_SECONDS)

    async def _catch_up(self) -> bool:
        """True if the followers were sent a new list."""
        async with self._reading:
            if not self._is_listening:
                self._is_listening = True
                self._topics.listen(SEEKS, self.mark_stale)
            if self._is_current:
                return False
            self._is_current = True
            try:
                reservations, _ = await read_page(
                    self._records, self._reservations, SEEKS, SHOWN, None
                )
            except BaseException:
                self.mark_stale()
                raise
            living = self._records.heartbeat.living
            seekers = (
                reservation.seeker
                for reservation in reservations.values()
                if not reservation.as_host
            )
            shown = frame(Seeks([_row(one) for one in seekers if one.node in living]))
            before, self._shown = self._shown, shown
            for viewer in self._followers if shown != before else ():
                viewer.send(shown, SEEKS)
            return shown != before
