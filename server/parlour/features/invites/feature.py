import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response

from parlour.features.invites.address import Listening, address_route
from parlour.features.invites.preview import preview_of
from parlour.features.lobby.listings import load_heads
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.live import ROOM_ID
from parlour.features.site.feature import ThisSite
from parlour.runtime.heartbeat import Heartbeat
from parlour.store.store import Store, Unavailable
from parlour.web.access import Access
from parlour.web.feature import Feature
from parlour.web.links import SITE, Preview, tidied
from parlour.web.openapi import Route
from parlour.web.pages import page

PREVIEW_SECONDS = 1
"""The page waits no longer for the store, since it works without a preview."""
ROOM_PAGES = {
    "/r/{room}": "getRPage",
    "/r/{room}/": "getRPageWithSlash",
    "/R/{room}": "getRPageInCapitals",
    "/R/{room}/": "getRPageInCapitalsWithSlash",
    "/r/{room}/wall": "getRoomWallPage",
}


async def preview_in_time(reading: Awaitable[Preview]) -> Preview:
    with suppress(TimeoutError):
        async with asyncio.timeout(PREVIEW_SECONDS):
            # A read that is cancelled would cost the store a connection.
            return await asyncio.shield(reading)
    return SITE


class Invites(Feature):
    def __init__(
        self, site: ThisSite, rooms: Rooms, store: Store, heartbeat: Heartbeat, listening: Listening
    ) -> None:
        self._kind, self._store, self._heartbeat = rooms.live.kind, store, heartbeat
        self._is_closed = site.members_only
        summary = "The browser client, with a preview of the room"
        self.routes = [
            *(
                Route(
                    "GET", path, self._room_page, name, summary, "text/html", access=Access.ANYONE
                )
                for path, name in ROOM_PAGES.items()
            ),
            address_route(listening),
        ]

    async def _room_page(self, request: Request) -> Response:
        room_id, preview = tidied(request.path_params["room"]), SITE
        if ROOM_ID.fullmatch(room_id) and self._heartbeat.answering and not self._is_closed:
            preview = await preview_in_time(self._preview(room_id))
        return await page(request, preview=preview)

    async def _preview(self, room_id: str) -> Preview:
        with suppress(Unavailable):
            if room := (await load_heads(self._store, [self._kind.key(room_id)])).get(room_id):
                return preview_of(room)
        return SITE
