"""The pages about one game, and its picture for previews."""

from collections.abc import Callable
from functools import partial

from starlette.requests import Request
from starlette.responses import Response

from parlour.features.catalogue.translations import translations_of
from parlour.games.additions import description_of
from parlour.games.game import AnyGame
from parlour.games.registry import GAMES, PLUGINS
from parlour.phrase import Phrase, extracted, phrase
from parlour.web.access import Access
from parlour.web.links import SITE, Preview, corrected_link, corrected_query
from parlour.web.openapi import Route
from parlour.web.pages import NO_FILE, page, static_file


def game_preview(game: AnyGame, title: Phrase, description: Phrase) -> Preview:
    """`tools/preview_pictures.py` draws the pictures."""
    picture = SITE.picture if game in PLUGINS else f"previews/{game.id}.jpg"
    return Preview(title, description, picture, partial(translations_of, game))


def game_page(folder: str, title_for: Callable[[Phrase], Phrase], name: str = "") -> Route:
    async def endpoint(request: Request) -> Response:
        game = GAMES.get(request.path_params["game"])
        if game is None:
            return corrected_link(request) or await page(request)
        about = extracted(text) if (text := description_of(game)) else SITE.description
        preview = game_preview(game, title_for(extracted(game.name)), about)
        return corrected_query(request) or await page(request, preview=preview)

    return Route(
        "GET",
        f"/{folder}/{{game}}",
        endpoint,
        f"get{name or folder.title()}Page",
        "The browser client",
        "text/html",
        access=Access.ANYONE,
    )


GAME_PAGES = (
    game_page("new", lambda game: phrase("Play {game}", game=game)),
    game_page("rules", lambda game: phrase("How to play {game}", game=game)),
    Route(
        "GET",
        "/previews/{game}.jpg",
        static_file,
        "getPreviewPicture",
        "A built-in game's picture for link previews, or with `parlour` the general one",
        "image/jpeg",
        errors=NO_FILE,
        access=Access.ANYONE,
    ),
)
