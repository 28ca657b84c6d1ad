from parlour.features.presence import messages
from parlour.features.presence.attendance import NOBODY, claim_times
from parlour.features.presence.kind import AttendanceKind
from parlour.features.presence.messages import Claim, StandIn
from parlour.features.presence.reporter import Reporter
from parlour.features.rooms import play, seating
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.room import Room
from parlour.features.rooms.schedule import Timing
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.web.feature import Feature
from parlour.web.session import Session


class Presence(Feature):
    messages = (messages.Presence,)

    def __init__(self, rooms: Rooms, records: Records, topics: Topics, timing: Timing) -> None:
        self._rooms, self._records, self._now = rooms.live, records, records.heartbeat.now
        self._kind, self._claim_after = AttendanceKind(records), timing.claim_after
        reporter = Reporter(self._kind, records, topics, timing.claim_after)
        records.declare(self._kind, reporter)
        rooms.live.listeners.append(reporter)
        records.heartbeat.when_nodes_die.append(reporter.nodes_died)
        self.handlers = {Claim: self._claim, StandIn: self._stand_in}

    async def _claim(self, request: Claim, session: Session) -> None:
        async def decide(room: Room) -> Room:
            absent = await self._absent_too_long(request.room, room)
            return play.claim(room, session.player, absent, self._now())

        await self._rooms.change(request.room, decide)

    async def _stand_in(self, request: StandIn, session: Session) -> None:
        async def decide(room: Room) -> Room:
            absent = await self._absent_too_long(request.room, room)
            return seating.stand_in(room, session.player, request.seat, request.level, absent)

        await self._rooms.change(request.room, decide)

    async def _absent_too_long(self, room_id: str, room: Room) -> list[int]:
        record = self._records.get(self._kind, room_id)
        times = claim_times(await record.refresh() or NOBODY, room, self._claim_after)
        return [at for at, time in enumerate(times) if time is not None and time <= self._now()]
