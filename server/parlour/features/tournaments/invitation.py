"""A tournament's pages, with what a chat app shows for its link."""

from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response

from parlour.features.catalogue.pages import game_preview
from parlour.features.invites.feature import preview_in_time
from parlour.features.tournaments.kind import TournamentKind
from parlour.features.tournaments.tournament import existing
from parlour.formats.saved_game import find_game
from parlour.phrase import extracted, phrase
from parlour.refusal import Refusal
from parlour.store.store import Unavailable
from parlour.web.access import Access
from parlour.web.links import SITE, Preview, tidied
from parlour.web.openapi import Route
from parlour.web.pages import page

PAGES = {"/t/{tournament}": "getTPage", "/t/{tournament}/wall": "getWallPage"}


def tournament_pages(kind: TournamentKind, *, has_preview: bool) -> list[Route]:
    async def preview_of(tournament_id: str) -> Preview:
        with suppress(Refusal, Unavailable):
            tournament = existing(await kind.record(tournament_id).refresh())
            game = find_game(tournament.terms.game)
            title = phrase(
                "{name}: a tournament of {game}",
                name=tournament.terms.name,
                game=extracted(game.name),
            )
            is_over = tournament.status == "over"
            offer = phrase("See the results." if is_over else "Enter it, or follow the games live.")
            return game_preview(game, title, offer)
        return SITE

    async def tournament_page(request: Request) -> Response:
        preview = SITE
        if has_preview:
            preview = await preview_in_time(preview_of(tidied(request.path_params["tournament"])))
        return await page(request, preview=preview)

    summary = "The browser client, with a preview of the tournament"
    return [
        Route("GET", path, tournament_page, name, summary, "text/html", access=Access.ANYONE)
        for path, name in PAGES.items()
    ]
