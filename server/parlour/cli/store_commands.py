"""Opening a store for a command, and the `parlour rooms` commands."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import typer

from parlour.cli.options import choose_store, fail
from parlour.features.assembly import kinds_of_record
from parlour.features.lobby.listings import listing
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.live import ROOM_ID
from parlour.features.rooms.room import Room
from parlour.refusal import Refusal
from parlour.runtime.backup import keys_in
from parlour.runtime.stored import unpack
from parlour.runtime.writes import delete
from parlour.store.store import STAMP_SIZE, Store, StoreError, Unavailable, id_of


def run(
    redis: str | None,
    data: Path | None,
    work: Callable[[Store], Awaitable[None]],
    *,
    create: bool = False,
) -> None:
    async def opened() -> None:
        store = choose_store(redis, data)
        if not (redis or create or Path(store.place).exists()):  # noqa: ASYNC240
            fail(f"No games are kept in {store.place}. Name the store with --data or --redis.")
        await store.open()
        try:
            await work(store)
        finally:
            await store.close()

    try:
        asyncio.run(opened())
    except StoreError as error:
        fail(error)
    except Unavailable as error:
        fail(f"The store stopped answering ({error}). It is safe to run this again.")
    except Refusal as refusal:
        fail(refusal.message)


async def list_rooms(store: Store, status: str | None, as_json: bool) -> None:
    rooms = []
    async for keys in keys_in(store, RoomKind.catalogue):
        for key, stored in zip(keys, await store.load(keys), strict=True):
            # The State is left as plain data, so a plug-in's game need not be installed.
            if stored and status in (None, (found := unpack(stored[STAMP_SIZE:], Room)).status):
                rooms.append(listing(id_of(key), found))
    for room in sorted(rooms, key=lambda room: room.created):
        if as_json:
            typer.echo(msgspec.json.encode(room))
        else:
            made = datetime.fromtimestamp(room.created / 1000, UTC).strftime("%Y-%m-%d %H:%M")
            players = ", ".join(name or "(free)" for name in room.players)
            typer.echo(f"{room.room}  {made}  {room.game:<13} {room.status:<8} {players}")


async def delete_rooms(store: Store, names: list[str]) -> None:
    unknown, kinds = [], kinds_of_record()
    for name in names:
        room_id = urlsplit(name).path.rpartition("/")[2]
        if ROOM_ID.fullmatch(room_id) and await delete(
            store, kinds, kinds[RoomKind.prefix], room_id
        ):
            typer.echo(f"Deleted {room_id}")
        else:
            unknown.append(ascii(name))
    if unknown:
        fail(f"There is no room {', '.join(unknown)}. See `parlour rooms list`.")
