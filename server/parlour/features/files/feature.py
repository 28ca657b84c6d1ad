from functools import partial

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.files.game_files import read_game_files
from parlour.formats.game_files import Reading
from parlour.formats.layouts import MAX_BYTES, Layouts, built_in_layouts, read_layouts
from parlour.runtime.workers import Workers
from parlour.web.feature import Feature
from parlour.web.http import BAD_UPLOAD, json_response, read_query, read_upload
from parlour.web.openapi import Route
from parlour.web.pages import page_routes


class LayoutQuery(msgspec.Struct, frozen=True):
    name: str = ""
    """For a layout that its file doesn't name."""


class Files(Feature):
    def __init__(self, workers: Workers) -> None:
        self._pool = workers.files
        self.routes = (
            *page_routes("/replay"),
            Route(
                "POST",
                "/api/records",
                partial(read_game_files, self._pool),
                "readRecords",
                "Read a saved game, a position, or a Reversi transcript, PGN, SGF, GGF or WTHOR",
                Reading,
                body=bytes,
                example="F5D6C3D3C4",
                takes_form=True,
                errors=BAD_UPLOAD,
            ),
            Route(
                "GET",
                "/api/layouts",
                self._list_layouts,
                "listLayouts",
                "The built-in Mahjong layouts",
                Layouts,
            ),
            Route(
                "POST",
                "/api/layouts",
                self._read_layouts,
                "readLayouts",
                "Read a KMahjongg .layout, Kyodai .lay or GNOME .map file",
                Layouts,
                query=LayoutQuery,
                body=bytes,
                example='<mahjongg><map name="Row"><row right="3"/></map></mahjongg>',
                errors=BAD_UPLOAD,
            ),
        )

    async def _list_layouts(self, request: Request) -> Response:
        return json_response(built_in_layouts())

    async def _read_layouts(self, request: Request) -> Response:
        data = await read_upload(request, MAX_BYTES)
        name = read_query(request, LayoutQuery).name
        return json_response(await self._pool.run(read_layouts, data, name))
