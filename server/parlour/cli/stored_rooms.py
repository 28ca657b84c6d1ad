"""What the `parlour rooms` commands do."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

import msgspec
import typer

from parlour.cli.options import fail
from parlour.cli.store_commands import fail_if_incomplete
from parlour.features.assembly import kinds_of_record
from parlour.features.lobby.listings import listing
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.live import ROOM_ID
from parlour.features.rooms.room import Room
from parlour.refusal import Refusal
from parlour.runtime.backup import ON_DAMAGED_PAGE, keys_to_read, load_sound
from parlour.runtime.stored import unpack
from parlour.runtime.writes import delete
from parlour.store.store import STAMP_SIZE, Damaged, Store, id_of
from parlour.web.links import tidied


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


def _id_in(name: str) -> str:
    """`name` is an id, a record's key or an invite link."""
    try:
        path = urlsplit(name.removeprefix(f"{RoomKind.prefix}:")).path
    except ValueError:
        return ""
    return tidied(path).rpartition("/")[2]


async def delete_rooms(store: Store, names: list[str]) -> None:
    unknown, kinds = [], kinds_of_record()
    for name in names:
        room_id = _id_in(name)
        if ROOM_ID.fullmatch(room_id) and await delete(
            store, kinds, kinds[RoomKind.prefix], room_id
        ):
            typer.echo(f"Deleted {room_id}")
        else:
            unknown.append(ascii(name))
    if unknown:
        fail(f"There is no room {', '.join(unknown)}. See `parlour rooms list`.")
