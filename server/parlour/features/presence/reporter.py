"""Keeps the store and the viewers up to date with who is in this node's rooms."""

import asyncio
from dataclasses import dataclass
from functools import partial

from parlour.features.presence import attendance
from parlour.features.presence.attendance import NOBODY, Attendance, OnNode
from parlour.features.presence.kind import AttendanceKind
from parlour.features.presence.messages import Presence
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.runtime.records import CachedRecord, Records, Watcher
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer, frame
from parlour.store.store import Unavailable

GATHER_SECONDS, GATHER_SECONDS_PER_VIEWER = 0.03, 0.001
"""Arrivals are grouped, since telling n viewers of each of n arrivals is quadratic."""
RETRY_SECONDS = 1.0


@dataclass(slots=True)
class _Tracked:
    """A room from its first viewer on this node, until the store knows that the last has left."""

    live: LiveRoom
    record: CachedRecord[Attendance]
    newcomers: list[Viewer]
    shown: bytes = b""
    """Empty until this node's first report is stored, so that nobody sees themselves absent."""
    report_is_planned: bool = False


class Reporter(Watcher[Attendance], RoomListener):
    def __init__(
        self, kind: AttendanceKind, records: Records, topics: Topics, claim_after: int
    ) -> None:
        self._kind, self._records, self._topics = kind, records, topics
        self._heartbeat, self._claim_after = records.heartbeat, claim_after
        self._rooms: dict[str, _Tracked] = {}

    def entered(self, live: LiveRoom, viewer: Viewer) -> None:
        if live.id not in self._rooms:
            self._rooms[live.id] = _Tracked(live, self._records.get(self._kind, live.id), [])
            self._topics.track(self._rooms[live.id].record)
        self._rooms[live.id].newcomers.append(viewer)
        self._report_soon(self._rooms[live.id])

    def left(self, live: LiveRoom, viewer: Viewer) -> None:
        self._report_soon(self._rooms[live.id])

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        if live.followers:
            self._report_soon(self._rooms[live.id])

    def nodes_died(self, dead: frozenset[str]) -> None:
        for tracked in self._rooms.values():
            if tracked.record.value and dead & tracked.record.value.nodes.keys():
                self._report_soon(tracked)

    def changed(
        self, record: CachedRecord[Attendance], old: Attendance | None, *, ours: bool
    ) -> None:
        tracked = self._rooms.get(record.id)
        if tracked and tracked.shown and not ours:
            self._show(tracked)
            if self._decide(tracked.live, record.value) is not record.value:
                # Another node took this one for dead, or the store lost its report.
                self._report_soon(tracked)

    def _report_soon(self, tracked: _Tracked, wait: float = GATHER_SECONDS) -> None:
        if not tracked.report_is_planned:
            tracked.report_is_planned = True
            wait += GATHER_SECONDS_PER_VIEWER * len(tracked.live.followers)
            asyncio.get_running_loop().call_later(wait, self._report, tracked)

    def _report(self, tracked: _Tracked) -> None:
        record, decide = tracked.record, partial(self._decide, tracked.live)
        if record.value and decide(record.value) is record.value:
            self._reported(tracked, None)
        else:
            record.submit(decide, partial(self._reported, tracked))

    def _decide(self, live: LiveRoom, value: Attendance | None) -> Attendance | None:
        if live.value is None:
            return None
        seated = {seat.player for _, seat in live.value.taken()}
        players = [viewer.player for viewer in live.followers if viewer.player in seated]
        here = OnNode(tuple(sorted(set(players))), len(live.followers) - len(players))
        beat = self._heartbeat
        return attendance.report(value, live.value, beat.node, here, beat.living, beat.now())

    def _reported(self, tracked: _Tracked, result: object) -> None:
        tracked.report_is_planned = False
        value = tracked.record.value
        if isinstance(result, Unavailable):
            self._report_soon(tracked, RETRY_SECONDS)
        elif not isinstance(result, Exception) and self._decide(tracked.live, value) is not value:
            self._report_soon(tracked)  # Someone came or left while the report was on its way.
        elif tracked.live.followers:
            self._show(tracked)
        else:
            del self._rooms[tracked.live.id]
            self._topics.untrack(tracked.record)

    def _show(self, tracked: _Tracked) -> None:
        live, value = tracked.live, tracked.record.value or NOBODY
        if (room := live.value) is None:
            return
        present = value.present()
        presence = Presence(
            live.id,
            online=[bool(seat and (seat.bot or seat.player in present)) for seat in room.seats],
            watching=sum(there.watching for there in value.nodes.values()),
            claim_at=attendance.claim_times(value, room, self._claim_after),
        )
        newcomers, tracked.newcomers = tracked.newcomers, []
        before, tracked.shown = tracked.shown, frame(presence)
        for viewer in newcomers if before == tracked.shown else live.followers:
            if viewer in live.followers:
                viewer.send(tracked.shown, tracked.record.key)
