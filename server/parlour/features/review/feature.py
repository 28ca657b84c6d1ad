from parlour.features.review import messages
from parlour.features.review.jobs import Reviews
from parlour.features.review.messages import AskReview, ReviewRecord
from parlour.features.rooms.fair_play import require_nothing_at_stake
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.log import saved_game_of
from parlour.features.rooms.requests import Leave
from parlour.runtime.tasks import Tasks
from parlour.runtime.workers import Workers
from parlour.store.store import Store
from parlour.web.feature import Feature
from parlour.web.limits import Limits, Rate
from parlour.web.session import Session

REVIEWS = Rate("Too many reviews.", 200, 0.5)


class Review(Feature):
    messages = (messages.Review,)

    def __init__(
        self, rooms: Rooms, workers: Workers, tasks: Tasks, limits: Limits, store: Store
    ) -> None:
        self._store = store
        self._rooms, self._reviews, self._limits = rooms.live, Reviews(workers, tasks), limits
        self.handlers = {AskReview: self._of_room, ReviewRecord: self._of_saved, Leave: self._leave}

    async def _of_room(self, request: AskReview, session: Session) -> None:
        self._limits.spend(REVIEWS, session.address)
        saved = saved_game_of(*await self._rooms.history(request.room))
        await require_nothing_at_stake(self._store, session.player, saved.game)
        self._reviews.of_room(session, request.room, saved)

    async def _of_saved(self, request: ReviewRecord, session: Session) -> None:
        if request.record:
            self._limits.spend(REVIEWS, session.address)
            await require_nothing_at_stake(self._store, session.player, request.record.game)
        await self._reviews.of_saved_game(session, request.record)

    async def _leave(self, request: Leave, session: Session) -> None:
        self._reviews.forget(session, request.room)

    def socket_closed(self, session: Session) -> None:
        self._reviews.forget_all(session)
