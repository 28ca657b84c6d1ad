"""The listed rooms, kept current for the sockets that follow the lobby."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from parlour.features.lobby.listings import RoomHead, listing, load_heads
from parlour.features.lobby.messages import Listing, Lobby
from parlour.features.presence.attendance import Attendance
from parlour.features.presence.feature import Presence
from parlour.features.rooms.kind import RoomKind, lobby_score
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.runtime.asker import SharedLock
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.tasks import gather, wait_until_set
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer, frame
from parlour.store.store import Store, Unavailable

TOPIC = "lobby"
SHOWN = 50
"""Of the rooms with a free seat, and as many of the games in play."""
SHOWN_PER_HOST = 5
MOST_PAGES = 10
"""Of waiting rooms, of which some are left out for their host's share or absence."""
REREAD_SECONDS = 15.0
JUST_MADE = 2000
"""Milliseconds in which a new room's host may not yet be known to be in it."""


class _Row(NamedTuple):
    score: int
    listing: Listing


def _host(room: Listing) -> str:
    return room.player_ids[room.host] or ""


class ListedRooms(RoomListener):
    """Costs nothing while nobody follows it, and otherwise one read for each room that changes."""

    def __init__(
        self,
        store: Store,
        topics: Topics,
        heartbeat: Heartbeat,
        presence: Presence,
        has_limits: bool,
    ) -> None:
        self.followers: set[Viewer] = set()
        self._store, self._topics, self._now, self._presence = (
            store,
            topics,
            heartbeat.now,
            presence,
        )
        self._per_host = SHOWN_PER_HOST if has_limits else SHOWN
        self._observers: set[Callable[[], None]] = set()
        self._is_current = False
        self._shown: dict[str, _Row] = {}
        self._changed: set[str | None] = set()
        """None stands for any room."""
        self._wake = asyncio.Event()
        self._reading = SharedLock()

    def shown(self) -> list[Listing]:
        return [row.listing for row in self._shown.values()]

    async def follow(self, viewer: Viewer) -> None:
        async with self._reading:
            await self._make_current()
            self.followers.add(viewer)
            viewer.send(frame(Lobby(self.shown(), [], whole=True)))

    def unfollow(self, viewer: Viewer) -> None:
        self.followers.discard(viewer)
        self._rest_if_unused()

    async def observe(self, changed: Callable[[], None]) -> None:
        """Keep `shown` current, and call that after each change, until `stop_observing`."""
        async with self._reading:
            await self._make_current()
            self._observers.add(changed)

    def stop_observing(self, changed: Callable[[], None]) -> None:
        self._observers.discard(changed)
        self._rest_if_unused()

    async def _make_current(self) -> None:
        if not self._is_current:
            self._topics.listen(TOPIC, self._note_change)
            try:
                await self._read_all()
            except BaseException:
                self._topics.stop_listening(TOPIC)
                raise
            self._is_current = True

    def _rest_if_unused(self) -> None:
        if self._is_current and not (self.followers or self._observers):
            self._is_current = False
            self._topics.stop_listening(TOPIC)

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        if ours and (latest := live.value or old) and latest.listed:
            self._topics.publish(TOPIC, live.id.encode())

    def attendance_changed(
        self, live: LiveRoom, old: Attendance | None, new: Attendance | None
    ) -> None:
        room = live.value
        if not (room and room.listed and room.status == "waiting"):
            return
        # A new room is taken to have its host, so the first report of them is no news.
        if self._host_is_away(room, new) or self._host_is_away(room, old):
            self._topics.publish(TOPIC, live.id.encode())

    def _host_is_away(self, room: Room, attendance: Attendance | None) -> bool:
        if attendance is None or not (attendance.nodes or attendance.away):
            return self._now() - room.updated > JUST_MADE
        return dict(room.taken())[room.host].player not in attendance.present()

    def _note_change(self, room_id: bytes | None) -> None:
        self._changed.add(room_id.decode() if room_id else None)
        self._wake.set()

    async def keep_current(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            # Hints can be lost, and a room that leaves makes space for an older one.
            reread = loop.time() + REREAD_SECONDS
            while (left := reread - loop.time()) > 0 and await wait_until_set(self._wake, left):
                await self._catch_up()
            if self._is_current:
                self._note_change(None)

    async def _catch_up(self) -> None:
        async with self._reading:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            with suppress(Unavailable):
                if None in changed:
                    await self._read_all()
                else:
                    rows = await self._read([f"{RoomKind.prefix}:{name}" for name in changed])
                    self._show(
                        rows + [row for name, row in self._shown.items() if name not in changed]
                    )

    async def _read_all(self) -> None:
        rows: list[_Row] = []
        last = None
        for _ in range(MOST_PAGES):
            page = await self._store.page("lobby:waiting", SHOWN, last)
            rows += await self._read([row.key for row in page])
            if len(page) < SHOWN or len(list(self._choose(rows))) >= SHOWN:
                break
            last = page[-1]
        page = await self._store.page("lobby:playing", SHOWN)
        self._show(rows + await self._read([row.key for row in page]))

    async def _read(self, keys: Sequence[str]) -> list[_Row]:
        heads = await load_heads(self._store, keys)
        rooms = {
            name: room for name, room in heads.items() if room.listed and room.status != "over"
        }
        rows = await gather(self._row(name, room) for name, room in rooms.items())
        # A game of days per move can begin without its host. Any other is of no use without them.
        needed = {
            row.listing.room: _host(row.listing)
            for row in rows
            if row.listing.host_away and not (row.listing.clock and row.listing.clock.days)
        }
        online = await self._topics.online({*needed.values()})
        return [
            row
            for row in rows
            if row.listing.room not in needed or needed[row.listing.room] in online
        ]

    async def _row(self, room_id: str, room: RoomHead) -> _Row:
        away = False
        if room.status == "waiting":
            away = self._host_is_away(room, await self._presence.attendance(room_id))
        shown = replace(
            listing(room_id, room), host_away=away, custom=not room.has_default_options()
        )
        return _Row(lobby_score(room), shown)

    def _choose(self, rows: list[_Row]) -> Iterator[_Row]:
        by_status, by_host = Counter[str](), Counter[str]()
        for row in sorted(rows, key=lambda row: -row.score):
            room = row.listing
            host = _host(room)
            by_host[host] += room.status == "waiting"
            is_within_share = room.status != "waiting" or by_host[host] <= self._per_host
            if is_within_share and by_status[room.status] < SHOWN:
                by_status[room.status] += 1
                yield row

    def _show(self, rows: list[_Row]) -> None:
        shown = {row.listing.room: row for row in self._choose(rows)}
        fresh = [row.listing for name, row in shown.items() if self._shown.get(name) != row]
        gone = [name for name in self._shown if name not in shown]
        self._shown = shown
        if fresh or gone:
            data = frame(Lobby(fresh, gone, whole=False))
            for viewer in self.followers:
                viewer.send(data)
            for changed in list(self._observers):
                changed()
