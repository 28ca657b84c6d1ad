"""Only a player's own node knows when it failed them, so it is the one to let their flag fall."""

import asyncio
from collections.abc import Sequence

from parlour.features.fair_clocks.failures import ANSWER_SECONDS, HOLD, Failures, topic_of
from parlour.features.fair_clocks.holds import NodeLost, hold, refund_pause, release, running_since
from parlour.features.presence.feature import Presence
from parlour.features.rooms.endings import deadline
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.features.rooms.timekeeper import Timekeeper
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.interruptions import Span
from parlour.runtime.tasks import Tasks
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer
from parlour.web.feature import Feature
from parlour.web.session import Session

LATE = 250
"""Milliseconds that a move may take to reach the next player's node."""


class FairClocks(Feature, Timekeeper, RoomListener):
    def __init__(
        self, rooms: Rooms, presence: Presence, heartbeat: Heartbeat, topics: Topics, tasks: Tasks
    ) -> None:
        self._rooms, self._presence = rooms.live, presence
        self._heartbeat, self._topics, self._tasks = heartbeat, topics, tasks
        rooms.live.kind.timekeeper = self
        rooms.live.listeners.append(self)
        rooms.live.move_listeners.append(self._moved)
        heartbeat.when_nodes_die.append(self._nodes_died)

    def start(self) -> None:
        self._failures = Failures(self._heartbeat, self._topics)
        self._topics.listen(topic_of(self._heartbeat.node), self._asked)

    def before_move(self, live: LiveRoom, room: Room, player: str) -> Room:
        if not (spans := self._interruptions(room)):
            return room
        # Only for this node's players. A hold on others would make their own node's spans void.
        here = {player, *(viewer.player for viewer in live.followers)}
        seats = [at for at, seat in room.taken() if seat.player in here or seat.bot]
        return hold(room, seats, spans)

    def _interruptions(self, room: Room) -> list[Span]:
        """This node's, since the room's clocks have been running."""
        now = self._heartbeat.now()
        return self._heartbeat.interruptions.between(running_since(room) or now, now)

    def _held(
        self, room: Room, seats: Sequence[int], spans: Sequence[Span | NodeLost] = ()
    ) -> Room:
        """With this node's interruptions too, since a hold makes all earlier spans void."""
        return hold(room, seats, [*self._interruptions(room), *spans])

    async def absent(self, live: LiveRoom) -> set[str]:
        present = (await self._presence.attendance(live.id)).present()
        seated = {seat.player for _, seat in live.value.taken()} if live.value else set()
        return seated - present - {viewer.player for viewer in live.followers}

    async def after_join(self, live: LiveRoom, player: str) -> None:
        seats, now = live.value.seats_of(player) if live.value else [], self._heartbeat.now

        def decide(room: Room | None) -> Room | None:
            return room and release(self._held(room, seats, spans), seats, now())

        if live.value and set(seats) & set(live.value.to_move):
            spans = await self._failures.holds_for(await self._presence.nodes_of(live.id, player))
            await live.change(decide)

    async def before_deadline(self, live: LiveRoom, room: Room, at: int) -> Room | None:
        seat, beat = dict(room.taken())[at], self._heartbeat
        nodes = set() if seat.bot else await self._presence.nodes_of(live.id, seat.player)
        failures, serving = await self._failures.holds_for(nodes), nodes & beat.living
        due = deadline(room)
        is_overdue = due is None or beat.now() > due[0] + HOLD
        if (
            serving
            and beat.node not in serving
            and hold(room, [at], failures) is room
            and not is_overdue
        ):
            self._topics.publish(topic_of(min(serving)), live.id.encode())
            await asyncio.sleep(ANSWER_SECONDS)
            return None
        return self._held(room, [at], failures)

    def _asked(self, room_id: bytes | None) -> None:
        """Another node wants a sign of life, or has left the flag in that room to this one."""

        async def answer() -> None:
            now = (await self._heartbeat.beat()).now
            if room_id and (room := await (live := self._rooms.get(room_id.decode())).refresh()):
                await self._rooms.kind.when_due(live.id, room, now)

        self._tasks.spawn(answer())

    def _nodes_died(self, dead: frozenset[str]) -> None:
        """A join or a flag would hold the clock too. This lets the others see that it is held."""

        async def hold_if_cut_off(live: LiveRoom, at: int, player: str) -> None:
            nodes = await self._presence.nodes_of(live.id, player)
            if nodes and nodes <= dead:
                self._hold(live, [at], await self._failures.holds_for(nodes))

        for live in self._presence.rooms_with(dead):
            if (room := live.value) and room.clock:
                for at, seat in room.taken():
                    if at in room.to_move:
                        self._tasks.spawn(hold_if_cut_off(live, at, seat.player))

    def left(self, live: LiveRoom, viewer: Viewer) -> None:
        socket = viewer.socket if isinstance(viewer, Session) else None
        if live.value and socket and socket.site.draining and not socket.is_open:
            now = self._heartbeat.now()
            self._hold(live, live.value.seats_of(viewer.player), [Span(now, now + HOLD)])

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        if old and live.value and live.value.updated != old.updated:
            self._moved(live, old, ours)
            if old.clock and live.value.paused:
                for at in old.to_move:
                    self._tasks.spawn(self._refund_pause(live, old, at, ours))

    async def _refund_pause(self, live: LiveRoom, before: Room, at: int, ours: bool) -> None:
        """The node that stopped this clock may not have known what another had cost it."""
        player = dict(before.taken())[at].player
        spans: Sequence[Span | NodeLost] = ()
        if any(viewer.player == player for viewer in live.followers):
            spans = self._interruptions(before)
        elif ours:
            spans = await self._failures.holds_for(await self._presence.nodes_of(live.id, player))
        if spans:
            await live.change(lambda room: room and refund_pause(room, before, at, spans))

    def _moved(self, live: LiveRoom, old: Room, ours: bool) -> None:
        """A turn may reach this node late, after a slow commit or a lost notification."""
        room = live.value
        if room and room.clock and (now := self._heartbeat.now()) - room.updated > LATE:
            here = {viewer.player for viewer in live.followers}
            seats = [at for at, seat in room.taken() if seat.player in here]
            if room.is_race():  # Only the mover waited, as for a shuffle in a worker.
                mover = room.last.seat if room.last and room.ply > old.ply else None
                seats = [at for at in seats if at == mover]
            self._hold(live, seats, [Span(room.updated, now)])

    def _hold(self, live: LiveRoom, seats: Sequence[int], spans: Sequence[Span | NodeLost]) -> None:
        if live.value and hold(live.value, seats, spans) is not live.value:
            live.submit(lambda room: room and self._held(room, seats, spans), lambda _: None)
