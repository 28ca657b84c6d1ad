"""A whole tournament, and its exports."""

import asyncio
import csv
import io
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from time import monotonic

import msgspec
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from parlour.features.rooms.live import LiveRooms
from parlour.features.rooms.log import keeps_secrets, saved_game_of
from parlour.features.tournaments import trf, views
from parlour.features.tournaments.kind import ROOM_CHECK, TournamentKind
from parlour.features.tournaments.messages import WholeTournament
from parlour.features.tournaments.standings import standings
from parlour.features.tournaments.tournament import Tournament, existing
from parlour.formats.saved_game import SavedGame
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.workers import Workers
from parlour.web.http import json_response, spend
from parlour.web.limits import HEAVY_WORK
from parlour.web.openapi import Endpoint, Route

ROOMS_SECONDS = 5
FORMULA_STARTS = tuple("=+-@＝＋－＠")


class TournamentRoutes:
    def __init__(self, kind: TournamentKind, rooms: LiveRooms, workers: Workers) -> None:
        self._kind, self._rooms, self._workers = kind, rooms, workers

    def all(self) -> list[Route]:
        def route(path: str, get: Endpoint, name: str, summary: str, answer: object) -> Route:
            errors = {404: "There is no such tournament."}
            path = f"/api/tournaments/{{tournament}}{path}"
            return Route("GET", path, get, name, summary, answer, errors=errors)

        return [
            route("", self._whole, "getTournament", "Its standings and games", WholeTournament),
            route("/standings.csv", self._csv, "getStandings", "For a spreadsheet", "text/csv"),
            route("/games", self._games, "getTournamentGames", "Its records", list[SavedGame]),
            route("/report.trf", self._report, "getReport", "FIDE's TRF16", "text/plain"),
        ]

    def _record(self, request: Request) -> CachedRecord[Tournament]:
        spend(request, HEAVY_WORK)
        return self._kind.record(request.path_params["tournament"])

    async def _wait_for_rooms(self, tournament: Tournament) -> None:
        """A pairing is stored a moment before its room, and its reader may go there at once."""
        deadline = monotonic() + ROOMS_SECONDS
        for game in tournament.unfinished() if tournament.status == "playing" else ():
            while game.room and not game.is_open and monotonic() < deadline:
                if await self._rooms.get(game.room).refresh():
                    break
                await asyncio.sleep(ROOM_CHECK / 1000)

    async def _whole(self, request: Request) -> Response:
        tournament, log, version = await self._kind.history(self._record(request).id)
        await self._wait_for_rooms(tournament)
        found = tournament, log, version, self._kind.now()
        if tournament.paired <= views.QUICK_GAMES:
            return json_response(_encoded(*found))
        return json_response(await self._workers.rules.run_when_idle(_encoded, *found))

    async def _csv(self, request: Request) -> Response:
        tournament = existing(await self._record(request).refresh())
        # Without the BOM, Excel would not take the file for UTF-8.
        body = standings_csv(tournament).encode("utf-8-sig")
        return Response(body, headers=_saved_as("standings.csv"), media_type="text/csv")

    async def _report(self, request: Request) -> Response:
        tournament = existing(await self._record(request).refresh())
        if tournament.terms.system not in ("swiss", "round_robin"):
            raise Refusal("bad_options", "Only a Swiss or a round robin has a FIDE report.")
        body = trf.report(tournament)
        return Response(body, headers=_saved_as("report.trf"), media_type="text/plain")

    async def _games(self, request: Request) -> Response:
        tournament, log = await self._record(request).history()
        pieces, headers = self._saved_games(existing(tournament), log), _saved_as("games.json")
        return StreamingResponse(pieces, headers=headers, media_type="application/json")

    async def _saved_games(
        self, tournament: Tournament, log: Sequence[bytes]
    ) -> AsyncIterator[bytes]:
        """A JSON list. It is sent as it is read, since an arena may have thousands."""
        yield b"["
        separator = b"\n"
        for game in views.all_games(tournament, log):
            with suppress(Refusal):  # It has been deleted.
                if game.room:
                    room, moves = await self._rooms.history(game.room)
                    saved = saved_game_of(room, moves, withheld=keeps_secrets(room))
                    named = replace(saved, event=tournament.terms.name)
                    yield separator + msgspec.json.encode(named)
                    separator = b",\n"
        yield b"]\n"


def _encoded(tournament: Tournament, log: Sequence[bytes], version: int, now: int) -> bytes:
    return msgspec.json.encode(views.whole(tournament, log, version, now))


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"', "Cache-Control": "no-store"}


def standings_csv(tournament: Tournament) -> str:
    rows = [views.standing(tournament, row) for row in standings(tournament)]
    writer = csv.writer(text := io.StringIO())
    tiebreaks = rows[0].tiebreaks if rows else {}
    writer.writerow(["rank", "name", "username", "rating", "points", *tiebreaks, "seed"])
    for row in rows:
        names = map(_as_text, (row.name, row.member))
        figures = (row.rating, row.points, *row.tiebreaks.values(), row.seed)
        writer.writerow([row.rank, *names, *figures])
    return text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet may split a cell at a semicolon too, so no part may look like a formula."""
    parts = name.split(";")
    return ";".join(f"'{p}" if p.lstrip(' "').startswith(FORMULA_STARTS) else p for p in parts)
