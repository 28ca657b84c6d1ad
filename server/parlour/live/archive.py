"""Rooms taken out of a store and put into one, beside any running server."""

from collections.abc import AsyncIterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from parlour.features.rooms.log import Entry, moves_in
from parlour.features.rooms.lounge import Lounge
from parlour.features.rooms.room import Room
from parlour.live import schedule
from parlour.live.cell import stamp_for, version_in
from parlour.live.keys import lounge_key, room_key
from parlour.live.table import indexes_of
from parlour.runtime.stored import pack, unpack
from parlour.store.store import ABSENT, STAMP_SIZE, Store, Write, topic_of


class Archived(Struct, frozen=True):
    """The stored values of one room. Games are not read, so a plug-in's need not be installed."""

    id: str
    version: int
    now: int
    """The service time at which it was read."""
    room: bytes
    log: list[bytes]
    lounge: bytes


async def service_time(store: Store) -> int:
    """Ask only once: repeated beats would run the clocks of a store that no node is serving."""
    return (await store.beat("archive")).now


async def room_keys(store: Store) -> list[str]:
    return [row.key for row in await store.page("rooms", 10**9)]


async def rooms_at(store: Store, keys: Sequence[str]) -> AsyncIterator[tuple[str, Room]]:
    """With each State left as plain data."""
    for start in range(0, len(keys), 200):
        page = keys[start : start + 200]
        for key, stored in zip(page, await store.load(page), strict=True):
            if stored:
                yield topic_of(key), unpack(stored[STAMP_SIZE:], Room)


async def take_out(store: Store, keys: Sequence[str], now: int) -> list[Archived]:
    lounges = await store.load([lounge_key(topic_of(key)) for key in keys])
    rooms = []
    for key, lounge in zip(keys, lounges, strict=True):
        stored, log = await store.history(key)
        if stored:
            version, room = version_in(stored), stored[STAMP_SIZE:]
            rooms.append(Archived(topic_of(key), version, now, room, log, lounge[STAMP_SIZE:]))
    return rooms


async def put_in(store: Store, rooms: Sequence[Archived], now: int) -> int:
    """Returns how many were added. A room that the store already has is left as it is."""
    added = await store.commit([room_write(archived, now) for archived in rooms])
    chats = [
        Write(lounge_key(archived.id), ABSENT, stamp_for(1) + pack(Lounge(lines=lines)), due=now)
        for archived in rooms
        if archived.lounge and (lines := unpack(archived.lounge, Lounge).lines)
    ]
    if chats:
        await store.commit(chats)
    return sum(added)


def room_write(archived: Archived, now: int) -> Write:
    room = _moved_in_time(unpack(archived.room, Room), now - archived.now)
    return Write(
        room_key(archived.id),
        ABSENT,
        stamp_for(archived.version) + pack(room),
        pack(Entry(0, tuple(moves_in(archived.log)))),
        schedule.due(room, schedule.Timing()),
        list(indexes_of(room).items()),
    )


def _moved_in_time(room: Room, by: int) -> Room:
    """Each store has its own service time, and the wait in a backup is charged to nobody."""

    def later(time: int | None) -> int | None:
        return None if time is None else time + by

    clock = room.clock and replace(
        room.clock, seats=tuple(replace(dial, since=later(dial.since)) for dial in room.clock.seats)
    )
    return replace(
        room,
        seats=tuple(seat and replace(seat, moved=later(seat.moved)) for seat in room.seats),
        updated=room.updated + by,
        resumed=room.resumed + by,
        started=later(room.started),
        moved=later(room.moved),
        clock=clock,
    )


async def delete(store: Store, room_id: str) -> bool:
    """False if there is no such room."""
    found = False
    for key in (room_key(room_id), lounge_key(room_id)):
        while stored := (await store.load([key]))[0]:
            write = Write(key, stored[:STAMP_SIZE], ABSENT)
            if key == room_key(room_id):
                found = True
                room = unpack(stored[STAMP_SIZE:], Room)
                write.indexes = [(name, None) for name in indexes_of(room)]
            await store.commit([write])
    return found
