"""The `create` request."""

from secrets import randbelow

import msgspec
from msgspec.structs import replace

from parlour.features.rooms import seating
from parlour.features.rooms.live import LiveRooms
from parlour.features.rooms.messages import Created
from parlour.features.rooms.requests import Create
from parlour.features.rooms.room import Seat
from parlour.formats.saved_game import (
    SavedGame,
    TimeControl,
    count_seats,
    find_game,
    new_saved_game,
)
from parlour.refusal import Refusal
from parlour.runtime.ids import new_id, new_seed
from parlour.store.store import Store
from parlour.user_text import MAX_NAME, printable
from parlour.web.limits import Limits, Rate
from parlour.web.session import Session

NEW_ROOMS = Rate("new rooms", 400, 2)
ROOMS_PER_PLAYER = 500


class Creating:
    def __init__(self, rooms: LiveRooms, store: Store, limits: Limits) -> None:
        self._rooms, self._store, self._limits = rooms, store, limits

    async def handle(self, request: Create, session: Session) -> Created | None:
        plan = plan_for(request, session.player, session.name)
        live = self._rooms.get(new_id())
        self._rooms.require_space(session, live)
        await self.allow_another(session)
        await self._rooms.create(live.id, plan)
        self._rooms.enter(session, live)
        return None if request.id is None else Created(live.id)

    async def allow_another(self, session: Session) -> None:
        """Refuses someone who opens rooms too fast, or has too many."""
        self._limits.spend(NEW_ROOMS, session.address)
        index = f"unfinished:{session.player}"
        if self._limits.enabled and await self._store.count(index) >= ROOMS_PER_PLAYER:
            problem = f"You have {ROOMS_PER_PLAYER} unfinished games. Finish or resign some."
            raise Refusal("limit_reached", problem)


def plan_for(request: Create, player: str, name: str) -> seating.RoomPlan:
    saved = _game_to_play(request)
    count = count_seats(find_game(request.game), saved.seats)
    host = randbelow(count) if request.seat == "random" else request.seat or 0
    if not 0 <= host < count:
        raise Refusal("bad_options", f'`seat` must be from 0 to {count - 1}, or "random".')
    try:
        control = msgspec.convert(request.clock, TimeControl | None)
    except msgspec.ValidationError as error:
        raise Refusal("bad_options", f"Bad clock: {error}") from None
    seats: tuple[Seat | None, ...]
    if request.local:
        names = [printable(given, "A name", MAX_NAME) for given in request.names]
        seats = seating.shared_screen(player, name, count, names)
    else:
        seats = tuple(Seat(player, name) if at == host else None for at in range(count))
    return seating.RoomPlan(
        saved, seats, host, control, request.local, request.listed, bool(request.record)
    )


def _game_to_play(request: Create) -> SavedGame:
    if saved := request.record:
        if saved.game != find_game(request.game).id:
            raise Refusal("bad_record", "That record is of another game.")
        # Moves made without a seed were made with the empty one.
        return replace(saved, result=None, seed=saved.seed or ("" if saved.moves else new_seed()))
    options = {} if request.options is None else request.options
    return new_saved_game(request.game, options, request.seats, new_seed())
