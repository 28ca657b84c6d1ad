"""Reads the end of the story straight from the store: asking a node would make it catch up."""

import asyncio
import time
from contextlib import suppress

import msgspec

from parlour.features.rooms import play, views
from parlour.features.rooms.log import Entry, moves_in, saved_game_of
from parlour.features.rooms.room import unpack_room
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from parlour.runtime.stored import unpack
from parlour.store.store import STAMP_SIZE, StoreError
from tests.faults.history import Final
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
        return "a client could not get in"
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
        state, moves = play.replayed(saved_game_of(room, moves_in(log)))
    except Refusal:
        return False
    if room.result and room.result.reason != "finished":
        state = GAMES[room.game].disclose(state)
    plain = [msgspec.msgpack.decode(msgspec.msgpack.encode(one)) for one in (state, room.state)]
    return len(moves) == room.ply and plain[0] == plain[1]
