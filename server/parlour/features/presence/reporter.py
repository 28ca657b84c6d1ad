"""Keeps the store and the viewers up to date with who is in this node's rooms."""

import asyncio
from collections.abc import Callable, Container
from dataclasses import dataclass
from functools import partial

from parlour.features.presence import attendance
from parlour.features.presence.attendance import NOBODY, Attendance, OnNode
from parlour.features.presence.kind import AttendanceKind
from parlour.features.presence.messages import Presence
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.records import Records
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
    shown: dict[str | None, bytes] | None = None
    """By player, and for spectators. None until this node's first report is stored."""
    present: Container[str] = ()
    report_is_planned: bool = False


class Reporter(Watcher[Attendance], RoomListener):
    def __init__(
        self,
        kind: AttendanceKind,
        records: Records,
        topics: Topics,
        claim_after: int,
        quiet: set[str],
    ) -> None:
        self._quiet = quiet
        self._kind, self._records, self._topics = kind, records, topics
        self._heartbeat, self._claim_after = records.heartbeat, claim_after
        self.when_reported: list[
            Callable[[LiveRoom, Attendance | None, Attendance | None], None]
        ] = []
        """Each gets the attendance before and after a change that this node has stored."""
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
        # Where all the players of a full room are there, nothing in the room changes its presence.
        if live.followers and live.id not in self._quiet:
            self._report_soon(self._rooms[live.id])

    def rooms_with(self, nodes: frozenset[str]) -> list[LiveRoom]:
        """Of this node's rooms, those that have someone on one of those nodes."""
        return [
            tracked.live
            for tracked in self._rooms.values()
            if tracked.record.value and nodes & tracked.record.value.nodes.keys()
        ]

    def known_present(self, room_id: str) -> Container[str]:
        """Empty unless this node has a socket in the room."""
        tracked = self._rooms.get(room_id)
        return tracked.present if tracked else ()

    def nodes_died(self, dead: frozenset[str]) -> None:
        for live in self.rooms_with(dead):
            self._report_soon(self._rooms[live.id])

    def moved(self, live: LiveRoom, old: Room, ours: bool) -> None:
        """A racer who gets stuck can no longer be claimed against."""
        if live.value and len(live.value.to_move) < len(old.to_move):
            self.room_changed(live, old, ours=ours)

    def changed(
        self, record: CachedRecord[Attendance], old: Attendance | None, *, ours: bool
    ) -> None:
        tracked = self._rooms.get(record.id)
        if tracked and ours:
            for listener in self.when_reported:
                listener(tracked.live, old, record.value)
        elif tracked and tracked.shown:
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
            tracked.report_is_planned = False
            self._settle(tracked)
        else:
            record.submit(decide, partial(self._reported, tracked))

    def _decide(self, live: LiveRoom, value: Attendance | None) -> Attendance | None:
        if live.value is None:
            return None
        seated = {seat.player for _, seat in live.value.taken()}
        if invited := live.value.invited:
            seated.add(invited.player)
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
        else:
            self._settle(tracked)

    def _settle(self, tracked: _Tracked) -> None:
        if tracked.live.followers:
            self._show(tracked)
        else:
            del self._rooms[tracked.live.id]
            self._quiet.discard(tracked.live.id)
            self._topics.untrack(tracked.record)

    def _show(self, tracked: _Tracked) -> None:
        live, value = tracked.live, tracked.record.value or NOBODY
        if (room := live.value) is None:
            return
        tracked.present = present = value.present()
        online = [bool(seat and (seat.bot or seat.player in present)) for seat in room.seats]
        is_quiet = all(online) and not (room.clock or room.is_race())
        (self._quiet.add if is_quiet else self._quiet.discard)(live.id)
        watching = sum(there.watching for there in value.nodes.values())
        claims: dict[str | None, list[int | None]] = {
            player: attendance.claim_times(value, room, player, self._claim_after)
            for player in present
        }
        claims[None] = [
            min(filter(None, (times[at] for times in claims.values())), default=None)
            for at in range(len(room.seats))
        ]
        before, newcomers, tracked.newcomers = tracked.shown or {}, tracked.newcomers, []
        tracked.shown = shown = {
            player: frame(Presence(live.id, online, watching, times))
            for player, times in claims.items()
        }
        for viewer in newcomers if before == shown else live.followers:
            if viewer in live.followers:
                viewer.send(shown.get(viewer.player) or shown[None], tracked.record.key)
