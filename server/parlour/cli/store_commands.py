"""Opening a store for a command, and the `parlour rooms` commands."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
import typer

from parlour.cli.options import choose_store, explain_failure, fail
from parlour.features.assembly import assemble, kinds_of_record
from parlour.features.lobby.listings import listing
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.live import ROOM_ID
from parlour.features.rooms.room import Room
from parlour.refusal import Refusal
from parlour.runtime.backup import ON_DAMAGED_PAGE, keys_to_read, load_sound
from parlour.runtime.heartbeat import Onlooker
from parlour.runtime.node import Node
from parlour.runtime.stored import unpack
from parlour.runtime.writes import delete
from parlour.store.problems import DAMAGED
from parlour.store.store import STAMP_SIZE, Damaged, Store, StoreError, Unavailable, id_of
from parlour.web.links import tidied

T = TypeVar("T")
F = TypeVar("F")


def run(
    redis: str | None,
    data: Path | None,
    work: Callable[[Store], Awaitable[T]],
    *,
    create: bool = False,
    is_repeatable: bool = True,
) -> T:
    async def opened() -> T:
        store = choose_store(redis, data)
        if not (redis or create or _has_content(Path(store.place))):
            fail(f"No games are kept in {store.place}. Name the store with --data or --redis.")
        await store.open()
        try:
            return await work(store)
        except Unavailable as error:
            is_safe = is_repeatable and not is_damaged(store)
            again = " Then it is safe to run this again." if is_safe else ""
            fail(f"{explain_failure(store, error)}{again}")
        finally:
            await store.close()

    try:
        return asyncio.run(opened())
    except StoreError as error:
        fail(error)
    except Refusal as refusal:
        fail(refusal.message)


def _has_content(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0


def is_damaged(store: Store) -> bool:
    return DAMAGED in store.problems.last_seen


def fail_if_incomplete(store: Store, unread: dict[str, str], cure: str = DAMAGED.cure) -> None:
    """Names each record that a command left out. `cure` is the advice for a damaged file."""
    for key, reason in sorted(unread.items()):
        typer.echo(f"Can't read {key}. {reason}", err=True)
    count = f"Records left out: {len(unread)}"
    if is_damaged(store):
        fail(f"{store.place} is damaged or cut short. {count}, and any that it can't name. {cure}")
    if unread:
        fail(f"{count}. Upgrade Parlour, or remove such a room with `parlour rooms delete`.")


async def list_rooms(store: Store, status: str | None, as_json: bool) -> None:
    rooms, unread = [], {}
    async for keys in keys_to_read(store, kinds_of_record(), [RoomKind.catalogue]):
        for key, stored in zip(keys, await load_sound(store, keys), strict=True):
            if isinstance(stored, Damaged):
                unread[key] = ON_DAMAGED_PAGE
            elif stored:
                try:
                    # The State is left as plain data, so a plug-in's game need not be installed.
                    found = unpack(stored[STAMP_SIZE:], Room)
                except Refusal as refusal:
                    unread[key] = refusal.message
                else:
                    if status in (None, found.status):
                        rooms.append(listing(id_of(key), found))
    for room in sorted(rooms, key=lambda room: room.created):
        if as_json:
            typer.echo(msgspec.json.encode(room))
        else:
            made = datetime.fromtimestamp(room.created / 1000, UTC).strftime("%Y-%m-%d %H:%M")
            players = ", ".join(name or "(free)" for name in room.players)
            typer.echo(f"{room.room}  {made}  {room.game:<13} {room.status:<8} {players}")
    fail_if_incomplete(store, unread)


async def delete_rooms(store: Store, names: list[str]) -> None:
    unknown, kinds = [], kinds_of_record()
    for name in names:
        path = urlsplit(name.removeprefix(f"{RoomKind.prefix}:")).path
        room_id = tidied(path).rpartition("/")[2]
        if ROOM_ID.fullmatch(room_id) and await delete(
            store, kinds, kinds[RoomKind.prefix], room_id
        ):
            typer.echo(f"Deleted {room_id}")
        else:
            unknown.append(ascii(name))
    if unknown:
        fail(f"There is no room {', '.join(unknown)}. See `parlour rooms list`.")


async def feature_on(store: Store, wanted: type[F]) -> F:
    """On a node that is never started, so it serves nobody and does no due work."""
    node = Node(store, Onlooker(store))
    await node.heartbeat.beat()
    return next(one for one in assemble(node) if isinstance(one, wanted))
