from functools import cache
from typing import Any

import msgspec
from msgspec import Struct
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from parlour.features.catalogue.pages import GAME_PAGES
from parlour.features.catalogue.translations import catalogue_files, translations_of
from parlour.games.additions import description_of, picture_of
from parlour.games.game import AnyGame
from parlour.games.plugins import has_board
from parlour.games.registry import GAMES, PLUGINS
from parlour.games.skill import Skill, skill_at
from parlour.web.access import Access
from parlour.web.feature import Feature
from parlour.web.http import json_response
from parlour.web.openapi import Route
from parlour.web.pages import NO_FILE, page_routes

_FOLDERS = {game.id: StaticFiles(directory=game.web_folder) for game in PLUGINS if game.web_folder}


class GameInfo(Struct, omit_defaults=True):
    id: str
    name: str
    seats: tuple[int, int]
    options: dict[str, Any]
    """A JSON Schema."""
    board: str | None = None
    """The URL of a plug-in's board module, relative to the server's root."""
    description: str = ""
    languages: list[str] = []
    """Those that a plug-in has a catalogue in."""
    picture: str | None = None
    """The URL of a plug-in's picture for its card."""
    computer: Skill = "levels"
    """Unless it is "levels", the level of a computer player makes no difference."""


@cache
def _describe(game: AnyGame) -> GameInfo:
    schema = msgspec.json.schema(game.options_type)
    # Put the options' own properties at the top, where a reader looks for them.
    own = schema["$defs"].pop(schema["$ref"].rpartition("/")[2])
    options = own | ({"$defs": schema["$defs"]} if schema["$defs"] else {})
    board = f"plugins/{game.id}/board.js" if has_board(game) else None
    return GameInfo(
        game.id,
        game.name,
        game.seats,
        options,
        board,
        description=description_of(game),
        languages=list(catalogue_files(game)),
        picture=f"plugins/{game.id}/{picture}" if (picture := picture_of(game)) else None,
        computer=skill_at(game),
    )


async def _games(request: Request) -> Response:
    return json_response([_describe(game) for game in GAMES.values()])


async def _plugin_file(request: Request) -> Response:
    folder, path = _FOLDERS.get(request.path_params["game"]), request.path_params["name"]
    if folder is None or path.startswith("."):
        raise HTTPException(404)
    response = await folder.get_response(path, request.scope)
    response.headers["Cache-Control"] = "no-cache"
    return response


async def _plugin_translations(request: Request) -> Response:
    game, language = GAMES.get(request.path_params["game"]), request.path_params["language"]
    if game is None or language not in catalogue_files(game):
        raise HTTPException(404)
    return json_response(translations_of(game, language))


class Catalogue(Feature):
    routes = (
        *page_routes("/"),
        *GAME_PAGES,
        Route(
            "GET",
            "/api/games",
            _games,
            "listGames",
            "The games on offer, with their options",
            list[GameInfo],
        ),
        Route(
            "GET",
            "/plugins/{game}/{name}",
            _plugin_file,
            "getPluginFile",
            "A file that a plug-in brings for its board or its card",
            "*/*",
            errors=NO_FILE,
            access=Access.ANYONE,  # A browser can't send a token when it imports a script.
        ),
        Route(
            "GET",
            "/plugins/{game}/locales/{language}",
            _plugin_translations,
            "getPluginTranslations",
            "A plug-in's ICU messages in one language, by their English",
            dict[str, str],
            errors=NO_FILE,
            access=Access.ANYONE,
        ),
    )
