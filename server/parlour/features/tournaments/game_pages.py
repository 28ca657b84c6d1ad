"""The `tournament_games` request: a page of games, whose size doesn't depend on the field."""

import asyncio
from collections.abc import Sequence
from weakref import WeakValueDictionary

from msgspec.structs import replace

from parlour.features.tournaments import messages as m
from parlour.features.tournaments import views
from parlour.features.tournaments.kind import TournamentKind
from parlour.features.tournaments.tournament import Tournament, existing, games_by_entrant
from parlour.runtime.asker import SharedLock
from parlour.runtime.cached_record import CachedRecord
from parlour.web.limits import HEAVY_WORK, Limits
from parlour.web.session import Session

SHARED_SECONDS_PER_GAME = 0.0002
"""An arena's whole log must be read, so the longer it is, the longer one reading serves all."""


class _Reading:
    """The games of one version of a tournament, the latest first."""

    def __init__(self, tournament: Tournament, log: Sequence[bytes], version: int) -> None:
        self.tournament, self._version = tournament, version
        games = views.all_games(tournament, log)
        self._points = views.arena_points(tournament, games)
        # A game is shown once its room is there.
        self._games = [game for game in reversed(games) if game.is_open or game.marks]
        self._by_entrant = games_by_entrant(tournament, self._games)
        self._latest_page: tuple[object, m.GamePage] | None = None

    def page(self, request: m.ListGames) -> m.GamePage:
        """The last answer is kept, since most ask for the same page."""
        asked = request.round, request.player, request.start, request.count
        if self._latest_page is None or self._latest_page[0] != asked:
            self._latest_page = asked, self._page(request)
        return replace(self._latest_page[1])  # A copy, as each answer gets its request's id.

    def _page(self, request: m.ListGames) -> m.GamePage:
        games = self._games
        if request.player is not None:
            at = self.tournament.place_of(request.player)
            games = [] if at is None else self._by_entrant[at]
        if request.round is not None:
            of_round = (game for game in games if game.round == request.round)
            games = sorted(of_round, key=lambda game: game.board)
        shown = games[request.start : request.start + request.count]
        rows = [views.named_game(self.tournament, game, self._points.get(game)) for game in shown]
        return m.GamePage(rows, len(games), self._version)


class GamePages:
    def __init__(self, kind: TournamentKind, limits: Limits) -> None:
        self._kind, self._limits = kind, limits
        self._readings: dict[str, _Reading] = {}
        self._locks: WeakValueDictionary[str, SharedLock] = WeakValueDictionary()

    async def handle(self, request: m.ListGames, session: Session) -> m.GamePage:
        record = self._kind.record(request.tournament)
        async with self._locks.setdefault(record.id, SharedLock()):
            reading = self._readings.get(record.id) or await self._read(record, session)
        return reading.page(request)

    async def _read(self, record: CachedRecord[Tournament], session: Session) -> _Reading:
        if existing(record.value or await record.refresh()).paired > views.QUICK_GAMES:
            self._limits.spend(HEAVY_WORK, session.address)
        reading = self._readings[record.id] = _Reading(*await self._kind.history(record.id))
        seconds = SHARED_SECONDS_PER_GAME * reading.tournament.paired
        asyncio.get_running_loop().call_later(seconds, self._readings.pop, record.id)
        return reading
