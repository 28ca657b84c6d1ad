"""The listed rooms, live, and a player's own games."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from parlour.features.rooms.messages import Listing
from parlour.features.rooms.room import Room, unpack_room
from parlour.features.rooms.views import listing
from parlour.live.cache import Cache
from parlour.live.keys import room_key
from parlour.live.messages import Lobby as LobbyMessage
from parlour.live.viewer import Viewer, frame
from parlour.refusal import Refusal
from parlour.store.store import STAMP_SIZE, Unavailable, topic_of

TOPIC = "lobby"
HINT = f"hint:{TOPIC}"
SHOWN = 50
"""The newest of the rooms with a free seat, and as many of the games in play."""
REREAD_SECONDS = 15.0
OWN_UNFINISHED, OWN_FINISHED = 500, 50


async def load_rooms(cache: Cache, keys: Iterable[str]) -> dict[str, Room]:
    """By id. Rooms that are gone, or that this node can't read, are left out."""
    keys = list(keys)
    rooms = {}
    for key, stored in zip(keys, await cache.store.load(keys), strict=True):
        if stored:
            with suppress(Refusal):
                rooms[topic_of(key)] = unpack_room(stored[STAMP_SIZE:])
    return rooms


async def games_of(cache: Cache, player: str) -> list[Listing]:
    """Those that wait for the player's move come first, then the unfinished, newest first."""
    unfinished = await cache.store.page(f"unfinished:{player}", OWN_UNFINISHED)
    finished = await cache.store.page(f"finished:{player}", OWN_FINISHED)
    rooms = await load_rooms(cache, [row.key for row in (*unfinished, *finished)])
    games = [listing(room_id, room, player) for room_id, room in rooms.items()]
    return sorted(games, key=lambda game: not game.your_turn)


class Lobby:
    """Costs nothing while nobody follows it, and otherwise one read for each room that changes."""

    def __init__(self, cache: Cache) -> None:
        self._cache = cache
        self._followers: set[Viewer] = set()
        self._shown: dict[str, Listing] = {}
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self._reading = asyncio.Lock()

    async def follow(self, viewer: Viewer) -> None:
        async with self._reading:
            if not self._followers:
                await self._read_all()
                self._cache.store.subscribe(TOPIC)
            self._followers.add(viewer)
            viewer.send(frame(LobbyMessage(list(self._shown.values()), [], whole=True)))

    def unfollow(self, viewer: Viewer) -> None:
        if viewer in self._followers:
            self._followers.remove(viewer)
            if not self._followers:
                self._cache.store.unsubscribe(TOPIC)

    def announce(self, room_id: str) -> None:
        self._cache.spawn(self._cache.store.notify(HINT, room_id.encode()))
        self.hint(room_id)

    def hint(self, room_id: str | None) -> None:
        """That room may have changed; or for None, any."""
        if self._followers or self._reading.locked():
            self._changed.add(room_id or TOPIC)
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
            self.hint(None)

    async def _catch_up(self) -> None:
        async with self._reading:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            with suppress(Unavailable):
                if TOPIC in changed:
                    await self._read_all()
                else:
                    rooms = await load_rooms(self._cache, map(room_key, changed))
                    kept = [old for name, old in self._shown.items() if name not in changed]
                    self._show(kept, rooms)

    async def _read_all(self) -> None:
        page = self._cache.store.page
        rows = [*await page("lobby:waiting", SHOWN), *await page("lobby:playing", SHOWN)]
        keys = [row.key for row in rows]
        self._show([], await load_rooms(self._cache, keys))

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
            data = frame(LobbyMessage(fresh, gone, whole=False))
            for viewer in self._followers:
                viewer.send(data)
