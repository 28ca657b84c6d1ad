"""Opening a store for a command, and the `parlour rooms` commands."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
import typer

from parlour.cli.options import choose_store, fail
from parlour.features.rooms.views import listing
from parlour.live import archive
from parlour.live.ids import ROOM_ID
from parlour.refusal import Refusal
from parlour.store.store import Store, StoreError, Unavailable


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
    stored = archive.rooms_at(store, await archive.room_keys(store))
    rooms = [listing(name, room) async for name, room in stored if status in (None, room.status)]
    for room in sorted(rooms, key=lambda room: room.created):
        if as_json:
            typer.echo(msgspec.json.encode(room))
        else:
            made = datetime.fromtimestamp(room.created / 1000, UTC).strftime("%Y-%m-%d %H:%M")
            players = ", ".join(name or "(free)" for name in room.players)
            typer.echo(f"{room.room}  {made}  {room.game:<13} {room.status:<8} {players}")


async def delete_rooms(store: Store, names: list[str]) -> None:
    unknown = []
    for name in names:
        room_id = urlsplit(name).path.rpartition("/")[2]
        if ROOM_ID.fullmatch(room_id) and await archive.delete(store, room_id):
            typer.echo(f"Deleted {room_id}")
        else:
            unknown.append(ascii(name))
    if unknown:
        fail(f"There is no room {', '.join(unknown)}. See `parlour rooms list`.")
