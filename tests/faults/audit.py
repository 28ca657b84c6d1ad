"""Reads the end of the story straight from the store: asking a node would make it catch up."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress

import msgspec

from parlour.features.rooms import rewinding, views
from parlour.features.rooms.log import Entry, moves_in, saved_game_of
from parlour.features.rooms.room import Room, unpack_room
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from parlour.runtime.effects import Envelope
from parlour.runtime.paging import keys_in
from parlour.runtime.stored import unpack
from parlour.store.sqlite import SqliteStore
from parlour.store.store import STAMP_SIZE, StoreError, id_of
from tests.faults.counter import Count
from tests.faults.history import Final
from tests.faults.rigs import node_with_counter, run_with_counter
from tests.support.stores import PATIENCE, answered


async def opened(store):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(StoreError):
                await store.open()
                return store
            await asyncio.sleep(0.1)


async def laggards(crowd, store, patience):
    """Waits for every socket to have the last state, and names those that don't get it."""
    deadline, waiting = time.monotonic() + patience, list(crowd.members)
    while True:
        keys = [f"room:{member.party.room}" for member in waiting]
        pairs = zip(waiting, await answered(store.load, keys), strict=True)
        behind = {member: why for member, stored in pairs if (why := _lag(member, stored))}
        if not behind or time.monotonic() > deadline:
            return [f"{member.party.room}: {why}" for member, why in behind.items()]
        waiting = list(behind)
        await asyncio.sleep(0.1)


def _lag(member, stored):
    if member.answers:
        return "a request was never answered"
    if not stored:
        return member.state and member.has_finished != member.room and "nobody said it was gone"
    if not member.state:
        # One that was told of no such room is a finding of its own.
        return member.has_finished != member.room and "a client could not get in"
    version, room = int.from_bytes(stored[:8]), unpack_room(stored[STAMP_SIZE:])
    seat = None if views.is_shared(room) else views.viewer_seat(room, member.player)
    last = msgspec.json.encode(views.state_frame(member.room, version, room, seat))
    if msgspec.json.decode(member.frame) != msgspec.json.decode(last):
        return f"a socket ended on version {member.state.version}, and the store on {version}"
    return None


async def finals(names, store):
    found = {}
    for name in names:
        stored, log = await answered(store.history, f"room:{name}")
        if stored:
            room = unpack_room(stored[STAMP_SIZE:])
            entries = [(entry.ply, entry.moves) for entry in (unpack(data, Entry) for data in log)]
            result = room.result and msgspec.json.encode(room.result)
            found[name] = Final(int.from_bytes(stored[:8]), entries, result, _replays(room, log))
    return found


def _replays(room, log):
    try:
        state, moves = rewinding.replayed(saved_game_of(room, moves_in(room, log)))
    except Refusal:
        return False
    if room.result and room.result.reason != "finished":
        state = GAMES[room.game].disclose(state)
    plain = [msgspec.msgpack.decode(msgspec.msgpack.encode(one)) for one in (state, room.state)]
    return len(moves) == room.ply and plain[0] == plain[1]


async def miscounts(store, patience):
    """Waits for each game that has ended to be counted once for each player, and names the rest."""
    deadline = time.monotonic() + patience
    while (found := await answered(_miscounts, store)) and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
    return found


async def _miscounts(store):
    rooms, counts = await all_in(store, "rooms", Room), await all_of(store, "count", Count)
    counted = Counter()
    for player, count in counts.items():
        counted.update({(room, player): times for room, times in count.by_room.items()})
    ended = {
        (name, seat.player)
        for name, room in rooms.items()
        for _, seat in room.taken()
        if room.result and room.began and seat.is_person()
    }
    wrong = {pair for pair in ended | counted.keys() if counted[pair] != (pair in ended)}
    return [f"{room} was counted {counted[room, player]} times" for room, player in wrong]


async def all_in(store, index, kind, prefix=""):
    return {
        id_of(key): unpack(stored[STAMP_SIZE:], kind)
        async for keys in keys_in(store, index)
        for key, stored in zip(keys, await store.load(keys), strict=True)
        if stored and key.startswith(prefix)
    }


async def all_of(store, prefix, kind):
    return await all_in(store, "records", kind, f"{prefix}:")


@asynccontextmanager
async def restored(backup, folder, patience):
    """The backup was made in the middle of play, so a node has effects left to deliver."""
    assert await asyncio.to_thread(run_with_counter, "restore", backup, "--data", folder)
    with node_with_counter("--data", folder):
        store = await opened(SqliteStore(folder))
        try:
            assert await store.count("rooms"), "The backup has no rooms."
            await _delivered(store, patience)
            yield store
        finally:
            await store.close()


async def _delivered(store, patience):
    """Until then a count could still go too high."""
    async with asyncio.timeout(PATIENCE + patience):
        while not all(one.delivered for one in (await all_in(store, "outbox", Envelope)).values()):
            await asyncio.sleep(0.1)
