"""Files that hold any number of games, and so are sent as they are read."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any

import msgspec
from starlette.responses import StreamingResponse

from parlour.features.profiles.games import READ_AT_ONCE, Selection, page_of
from parlour.features.rooms.live import LiveRooms
from parlour.features.rooms.log import keeps_secrets, saved_game_of
from parlour.formats.saved_game import SavedGame
from parlour.refusal import Refusal
from parlour.store.store import Store


async def saved_games(
    store: Store, rooms: LiveRooms, chosen: Selection
) -> AsyncIterator[SavedGame]:
    cursor = None
    while True:
        page = await page_of(store, chosen, READ_AT_ONCE, cursor)
        for game in page.games:
            with suppress(Refusal):  # It has been deleted since.
                room, moves = await rooms.history(game.room)
                yield saved_game_of(room, moves, withheld=keeps_secrets(room))
        if (cursor := page.next) is None:
            return


def download(
    name: str, fields: dict[str, Any], lists: dict[str, AsyncIterator[Any]]
) -> StreamingResponse:
    """One JSON object, of `fields` and then `lists`. There must be at least one of each."""

    async def pieces() -> AsyncIterator[bytes]:
        yield msgspec.json.encode(fields)[:-1]
        for key, items in lists.items():
            yield b",%b:[" % msgspec.json.encode(key)
            separator = b"\n"
            async for item in items:
                yield separator + msgspec.json.encode(item)
                separator = b",\n"
            yield b"]"
        yield b"}\n"

    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}
    return StreamingResponse(pieces(), headers=headers, media_type="application/json")
