from collections.abc import Iterator

from msgspec.structs import replace

from parlour.bots.engines import ENGINES
from parlour.features.analysis.messages import Analyse, Analysis, AskEvenOpening, EvenOpening
from parlour.features.analysis.searches import Searches
from parlour.features.analysis.slices import draw_opening, last_position
from parlour.features.catalogue.pages import game_page
from parlour.features.rooms.fair_play import require_nothing_at_stake
from parlour.features.rooms.replaying import replaying
from parlour.formats.saved_game import find_game
from parlour.phrase import extracted, phrase
from parlour.refusal import Refusal
from parlour.runtime.ids import new_seed
from parlour.runtime.tasks import Tasks
from parlour.runtime.workers import Workers
from parlour.store.store import Store
from parlour.web.feature import Feature, Metric
from parlour.web.limits import Limits, Rate
from parlour.web.pages import page_routes
from parlour.web.session import Session

POSITIONS = Rate("Too many positions to analyse.", 1000, 30)
OPENINGS = Rate("Too many random openings.", 200, 1)


class AnalysisBoard(Feature):
    messages = (Analysis, EvenOpening)
    routes = (
        *page_routes("/analysis"),
        game_page(
            "analysis", lambda game: phrase("Analysis board: {game}", game=game), "AnalysisBoard"
        ),
    )

    def __init__(self, workers: Workers, tasks: Tasks, limits: Limits, store: Store) -> None:
        self._workers, self._limits, self._store = workers, limits, store
        self._searches = Searches(workers.thinking, tasks)
        self.handlers = {Analyse: self._analyse, AskEvenOpening: self._even_opening}

    async def _analyse(self, request: Analyse, session: Session) -> None:
        self._searches.stop(session)
        if request.record is None:
            return
        self._limits.spend(POSITIONS, session.address)
        saved, game = replace(request.record, notes=()), find_game(request.record.game)
        if game.id not in ENGINES:
            raise Refusal(
                "not_allowed", "There is no analysis for {game}.", game=extracted(game.name)
            )
        await require_nothing_at_stake(self._store, session.player, game.id)
        state = await replaying(self._workers, game.id, len(saved.moves), last_position, saved)
        self._searches.begin(session, request.number, game.id, state)

    async def _even_opening(self, request: AskEvenOpening, session: Session) -> EvenOpening:
        self._limits.spend(OPENINGS, session.address)
        return await self._workers.thinking.run_when_idle(draw_opening, new_seed())

    def socket_closed(self, session: Session) -> None:
        self._searches.forget(session)

    def metrics(self) -> Iterator[Metric]:
        yield Metric("analyses", "Positions that are being analysed", len(self._searches))
