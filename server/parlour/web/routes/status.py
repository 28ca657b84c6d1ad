"""How this server is, and what it offers."""

from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.games.game import AnyGame
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from parlour.store.store import Unavailable
from parlour.web.http import json_response, site_of
from parlour.web.routes.plugins import board_url


class Health(Struct):
    status: str


class GameInfo(Struct, omit_defaults=True):
    id: str
    name: str
    seats: tuple[int, int]
    options: dict[str, Any]
    """A JSON Schema."""
    board: str | None = None
    """The URL of a plug-in's board module, relative to the server's root."""


async def health(request: Request) -> Response:
    site = site_of(request)
    if site.draining:
        raise Refusal("unavailable", "This node is stopping.")
    try:
        await site.node.cache.heartbeat.beat()
    except Unavailable:
        raise Refusal("unavailable", "The store does not answer.") from None
    return json_response(Health("ok"))


async def games(request: Request) -> Response:
    return json_response([_describe(game) for game in GAMES.values()])


@cache
def _describe(game: AnyGame) -> GameInfo:
    schema = msgspec.json.schema(game.options_type)
    # Put the options' own properties at the top, where a reader looks for them.
    own = schema["$defs"].pop(schema["$ref"].rpartition("/")[2])
    options = own | ({"$defs": schema["$defs"]} if schema["$defs"] else {})
    return GameInfo(game.id, game.name, game.seats, options, board_url(game.id))


ROUTES = [Route("/healthz", health), Route("/api/games", games)]
