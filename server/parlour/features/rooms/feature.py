from collections.abc import Iterator

from parlour.features.members.feature import Members
from parlour.features.players.feature import Players
from parlour.features.players.messages import Ping
from parlour.features.rooms.creating import Creating
from parlour.features.rooms.handlers import Handlers
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.live import LiveRooms
from parlour.features.rooms.messages import Created, Gone, HintGiven, StateFrame
from parlour.features.rooms.moves import Moves
from parlour.features.rooms.requests import Create, Move, RoomRequest
from parlour.features.rooms.routes import RoomRoutes
from parlour.features.rooms.schedule import Timing
from parlour.features.rooms.shares import Shares
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.workers import Workers
from parlour.web.feature import Feature, Metric
from parlour.web.limits import Limits
from parlour.web.messages import Request
from parlour.web.session import Session


class Rooms(Feature):
    messages = (StateFrame, Gone, Created, HintGiven)

    def __init__(
        self,
        players: Players,
        members: Members,
        records: Records,
        topics: Topics,
        workers: Workers,
        limits: Limits,
        timing: Timing,
    ) -> None:
        kind = RoomKind(records, players.accounts, workers, timing)
        self.live = LiveRooms(kind, records, topics)
        records.declare(kind, self.live)
        self.shares = Shares(records.store, limits)
        creating = Creating(self.live, self.shares, players, members.directory)
        parts = (self.live, records.heartbeat, workers, limits)
        handlers = Handlers(*parts, self.shares, players.accounts, records.store)
        self.handlers = {Create: creating.handle, **handlers.by_request()}
        self.overlapping = {Move: Moves(*parts).handle}
        self.routes = [creating.route, *RoomRoutes(self.live, workers).all()]

    def is_urgent(self, request: Request, session: Session) -> bool:
        if not isinstance(request, RoomRequest):
            return isinstance(request, Ping)  # A page hangs up if its ping is not answered.
        room = live.value if (live := self.live.followed.get(request.room)) else None
        if room is None or not room.clock or room.status != "playing":
            return False
        return bool(room.seats_of(session.player))

    def metrics(self) -> Iterator[Metric]:
        yield Metric("rooms", "Rooms that a socket here follows", len(self.live.followed))
        yield Metric("moves", "Moves stored by this node", self.live.moves_stored, is_counter=True)
