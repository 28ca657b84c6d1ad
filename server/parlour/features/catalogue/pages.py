"""The pages about one game, and its picture for previews."""

from collections.abc import Callable

from starlette.requests import Request
from starlette.responses import Response

from parlour.games.registry import GAMES, PLUGINS
from parlour.web.links import SITE, Preview, corrected_link, corrected_query
from parlour.web.openapi import Route
from parlour.web.pages import NO_FILE, page, static_file


def picture_of(game_id: str) -> str:
    """`tools/preview_pictures.py` draws these."""
    return SITE.picture if GAMES[game_id] in PLUGINS else f"previews/{game_id}.jpg"


def _game_page(folder: str, title_for: Callable[[str], str]) -> Route:
    async def endpoint(request: Request) -> Response:
        game = GAMES.get(request.path_params["game"])
        if game is None:
            return corrected_link(request) or await page(request)
        preview = Preview(title_for(game.name), SITE.description, picture_of(game.id))
        return corrected_query(request) or await page(request, preview=preview)

    name = f"get{folder.title()}Page"
    return Route("GET", f"/{folder}/{{game}}", endpoint, name, "The browser client", "text/html")


GAME_PAGES = (
    _game_page("new", lambda game: f"Play {game}"),
    _game_page("rules", lambda game: f"How to play {game}"),
    Route(
        "GET",
        "/previews/{game}.jpg",
        static_file,
        "getPreviewPicture",
        "A built-in game's picture for link previews, or with `parlour` the general one",
        "image/jpeg",
        errors=NO_FILE,
    ),
)
