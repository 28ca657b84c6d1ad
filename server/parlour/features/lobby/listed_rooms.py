"""The listed rooms, kept current for the sockets that follow the lobby."""

import asyncio
from contextlib import suppress

from parlour.features.lobby.listings import listing, load_rooms
from parlour.features.lobby.messages import Listing, Lobby
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer, frame
from parlour.store.store import Store, Unavailable

TOPIC = "lobby"
SHOWN = 50
"""The newest of the rooms with a free seat, and as many of the games in play."""
REREAD_SECONDS = 15.0


class ListedRooms(RoomListener):
    """Costs nothing while nobody follows it, and otherwise one read for each room that changes."""

    def __init__(self, store: Store, topics: Topics) -> None:
        self._store, self._topics = store, topics
        self._followers: set[Viewer] = set()
        self._shown: dict[str, Listing] = {}
        self._changed: set[str | None] = set()
        """None stands for any room."""
        self._wake = asyncio.Event()
        self._reading = asyncio.Lock()

    async def follow(self, viewer: Viewer) -> None:
        async with self._reading:
            if not self._followers:
                self._topics.listen(TOPIC, self._hint)
                try:
                    await self._read_all()
                except BaseException:
                    self._topics.stop_listening(TOPIC)
                    raise
            self._followers.add(viewer)
            viewer.send(frame(Lobby(list(self._shown.values()), [], whole=True)))

    def unfollow(self, viewer: Viewer) -> None:
        if viewer in self._followers:
            self._followers.remove(viewer)
            if not self._followers:
                self._topics.stop_listening(TOPIC)

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        if ours and (latest := live.value or old) and latest.listed:
            self._topics.publish(TOPIC, live.id.encode())

    def _hint(self, room_id: bytes | None) -> None:
        self._changed.add(room_id.decode() if room_id else None)
        self._wake.set()

    async def keep_current(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            # Hints can be lost, and a room that leaves makes space for an older one.
            reread = loop.time() + REREAD_SECONDS
            with suppress(TimeoutError):
                while True:
                    await asyncio.wait_for(self._wake.wait(), reread - loop.time())
                    await self._catch_up()
            if self._followers:
                self._hint(None)

    async def _catch_up(self) -> None:
        async with self._reading:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            with suppress(Unavailable):
                if None in changed:
                    await self._read_all()
                else:
                    keys = (f"{RoomKind.prefix}:{room_id}" for room_id in changed)
                    rooms = await load_rooms(self._store, keys)
                    kept = [old for name, old in self._shown.items() if name not in changed]
                    self._show(kept, rooms)

    async def _read_all(self) -> None:
        page = self._store.page
        rows = [*await page("lobby:waiting", SHOWN), *await page("lobby:playing", SHOWN)]
        self._show([], await load_rooms(self._store, (row.key for row in rows)))

    def _show(self, kept: list[Listing], rooms: dict[str, Room]) -> None:
        known = kept + [listing(name, room) for name, room in rooms.items() if room.listed]
        known.sort(key=lambda room: -room.created)
        shown = {
            room.room: room
            for status in ("waiting", "playing")
            for room in [room for room in known if room.status == status][:SHOWN]
        }
        fresh = [room for name, room in shown.items() if self._shown.get(name) != room]
        gone = [name for name in self._shown if name not in shown]
        self._shown = shown
        if fresh or gone:
            data = frame(Lobby(fresh, gone, whole=False))
            for viewer in self._followers:
                viewer.send(data)
