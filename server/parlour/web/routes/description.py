"""Every HTTP route, described for /api/openapi.json. A test holds this table to the server."""

from functools import cache
from typing import Any

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.features.rooms.messages import Replay, StateFrame
from parlour.formats.game_files import Reading
from parlour.formats.layouts import Layouts
from parlour.formats.saved_game import SavedGame
from parlour.web.http import json_response
from parlour.web.openapi import Operation, document
from parlour.web.routes import classic
from parlour.web.routes.layouts import LayoutQuery
from parlour.web.routes.pages import PAGES
from parlour.web.routes.rooms import ReplayQuery
from parlour.web.routes.status import GameInfo, Health

NO_ROOM = {404: "There is no such room."}
NO_FILE = {404: "There is no such file."}
BAD_UPLOAD = {400: "The body can't be read.", 413: "The body is too large."}

OPERATIONS = [
    Operation(
        "getHealth",
        "GET",
        "/healthz",
        "Whether this node can serve",
        Health,
        errors={503: "The store does not answer, or the node is stopping."},
    ),
    Operation(
        "listGames", "GET", "/api/games", "The games on offer, with their options", list[GameInfo]
    ),
    Operation(
        "getRoom",
        "GET",
        "/api/rooms/{room}",
        "The state that a spectator gets",
        StateFrame,
        errors=NO_ROOM,
    ),
    Operation(
        "getRecord",
        "GET",
        "/api/rooms/{room}/record",
        "A room's game so far, without its secrets while it runs",
        SavedGame,
        errors=NO_ROOM,
    ),
    Operation(
        "replayRoom",
        "GET",
        "/api/rooms/{room}/replay",
        "Consecutive positions of a room's game",
        Replay,
        query=ReplayQuery,
        errors={403: "A seat's view was asked for while it is secret.", **NO_ROOM},
    ),
    Operation(
        "replayRecord",
        "POST",
        "/api/replay",
        "Consecutive positions of a saved game",
        Replay,
        query=ReplayQuery,
        body=SavedGame,
        example={"format": 1, "game": "kalah", "options": {}, "moves": [{"seat": 0, "move": "3"}]},
        errors=BAD_UPLOAD,
    ),
    Operation(
        "readRecords",
        "POST",
        "/api/records",
        "Read a saved game, or a Reversi transcript, PGN, GGF or WTHOR file",
        Reading,
        body=bytes,
        example="F5D6C3D3C4",
        takes_form=True,
        errors=BAD_UPLOAD,
    ),
    Operation("listLayouts", "GET", "/api/layouts", "The built-in Mahjong layouts", Layouts),
    Operation(
        "readLayouts",
        "POST",
        "/api/layouts",
        "Read a KMahjongg .layout, Kyodai .lay or GNOME .map file",
        Layouts,
        query=LayoutQuery,
        body=bytes,
        example='<mahjongg><map name="Row"><row right="3"/></map></mahjongg>',
        errors=BAD_UPLOAD,
    ),
    Operation("getDescription", "GET", "/api/openapi.json", "This document", dict[str, Any]),
    *classic.OPERATIONS,
    *(
        Operation(
            f"get{path.split('/')[1].title() or 'Home'}Page",
            "GET",
            path,
            "The browser client",
            "text/html",
        )
        for path in PAGES
    ),
    Operation(
        "getAsset",
        "GET",
        "/assets/{name}",
        "A file of the client that never changes",
        "*/*",
        errors=NO_FILE,
    ),
    Operation(
        "getPluginFile",
        "GET",
        "/plugins/{game}/{name}",
        "A file that a plug-in brings for its board",
        "*/*",
        errors=NO_FILE,
    ),
    Operation("getFile", "GET", "/{name}", "Any other file of the client", "*/*", errors=NO_FILE),
]


@cache
def _encoded() -> bytes:
    return msgspec.json.encode(document(OPERATIONS))


async def description(request: Request) -> Response:
    return json_response(_encoded())


ROUTES = [Route("/api/openapi.json", description)]
