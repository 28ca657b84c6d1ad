from collections.abc import Awaitable, Callable, Container

from msgspec.structs import replace

from parlour.features.presence import messages
from parlour.features.presence.attendance import NOBODY, Attendance, claim_times
from parlour.features.presence.kind import AttendanceKind
from parlour.features.presence.messages import Claim, StandIn
from parlour.features.presence.reporter import Reporter
from parlour.features.rooms import endings, seating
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
        reporter = Reporter(self._kind, records, topics, timing.claim_after, rooms.live.quiet)
        records.declare(self._kind, reporter)
        rooms.live.listeners.append(reporter)
        rooms.live.move_listeners.append(reporter.moved)
        self.rooms_with, self.known_present = reporter.rooms_with, reporter.known_present
        self.when_reported = reporter.when_reported
        self.also_present: list[Callable[[str], Awaitable[set[str]]]] = []
        """Each names more players who are in a room, and so can't be claimed against."""
        records.heartbeat.when_nodes_die.append(reporter.nodes_died)
        self.handlers = {Claim: self._claim, StandIn: self._stand_in}

    async def _claim(self, request: Claim, session: Session) -> None:
        rooms, player = self._rooms, session.player
        gone = await self._gone_from(request.room, player)

        def decide(room: Room, absent: Container[str]) -> Room:
            return endings.claim(room, player, gone(room), self._now(), request.seat, absent)

        await rooms.change_in_time(request.room, player, rooms.with_absent(request.room, decide))

    async def _stand_in(self, request: StandIn, session: Session) -> None:
        rooms, player, at, level = self._rooms, session.player, request.seat, request.level
        gone = await self._gone_from(request.room, player)

        def decide(room: Room, absent: Container[str]) -> Room:
            return seating.stand_in(room, player, at, level, gone(room), self._now(), absent)

        await rooms.change_in_time(request.room, player, rooms.with_absent(request.room, decide))

    async def _gone_from(self, room_id: str, claimant: str) -> Callable[[Room], list[int]]:
        """For a decision to ask which seats have been gone long enough, of the room that it has."""
        room_id = self._rooms.get(room_id).id
        attendance = await self.attendance(room_id)
        for find in self.also_present:
            there = await find(room_id)
            away = {player: at for player, at in attendance.away.items() if player not in there}
            attendance = replace(attendance, away=away)

        def gone(room: Room) -> list[int]:
            times = claim_times(attendance, room, claimant, self._claim_after)
            return [at for at, time in enumerate(times) if time is not None and time <= self._now()]

        return gone

    async def attendance(self, room_id: str) -> Attendance:
        """As the store has it, so it may still name a node that has died."""
        return await self._records.get(self._kind, room_id).refresh() or NOBODY

    async def nodes_of(self, room_id: str, player: str) -> set[str]:
        nodes = (await self.attendance(room_id)).nodes
        return {name for name, there in nodes.items() if player in there.players}
