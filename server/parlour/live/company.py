"""A room's presence and chat on this node."""

import asyncio
from typing import TYPE_CHECKING

from parlour.features.rooms import lounge
from parlour.features.rooms.lounge import Attendance, Line, Lounge
from parlour.features.rooms.room import Room
from parlour.live.cell import Cell
from parlour.live.keys import room_key
from parlour.live.messages import Chat, ChatLine, Presence
from parlour.live.schedule import RECHECK
from parlour.live.table import Table
from parlour.live.viewer import Viewer, frame
from parlour.runtime.stored import unpack
from parlour.store.store import NEVER, Unavailable, topic_of

if TYPE_CHECKING:
    from parlour.live.node import Node

SETTLE, SETTLE_PER_VIEWER = 0.03, 0.001
"""Seconds over which comings and goings are gathered, lest a crowd cost its square."""
RETRY_SECONDS = 1.0
EMPTY = Lounge()


class Company(Cell[Lounge]):
    __slots__ = ("_greeted", "_newcomers", "_shown", "_stirred", "_was_over", "node")

    def __init__(self, node: "Node", key: str) -> None:
        super().__init__(node.cache, key)
        self.node = node
        self._newcomers: list[Viewer] = []
        self._shown = b""
        self._stirred = False
        self._greeted = False
        self._was_over = False

    def decode(self, data: bytes) -> Lounge:
        return unpack(data, Lounge)

    def due(self, value: Lounge) -> int:
        return (self.node.now() // RECHECK + 1) * RECHECK

    def _table(self) -> Table | None:
        table = self.cache.cells.get(room_key(topic_of(self.key)))
        return table if isinstance(table, Table) else None

    def greet(self, viewer: Viewer) -> None:
        self._newcomers.append(viewer)
        self.stir()

    def part(self, viewer: Viewer) -> None:
        if viewer in self._newcomers:
            self._newcomers.remove(viewer)
        self.stir()

    def stir(self, wait: float = SETTLE) -> None:
        """Soon, bring the record and the viewers up to date with who is here."""
        table = self._table()
        if table and not self._stirred:
            self._stirred = True
            self.hold()
            wait += SETTLE_PER_VIEWER * len(table.viewers)
            asyncio.get_running_loop().call_later(wait, self._report, table.hold())

    def _report(self, table: Table) -> None:
        def reported(error: Exception | None) -> None:
            if isinstance(error, Unavailable):
                self.stir(RETRY_SECONDS)
            elif table.value:
                self._greeted = True
                self._show(table, table.value)
            table.release()

        self._stirred = False
        if self.value and not self.is_busy() and self._attend(self.value, table) is self.value:
            reported(None)
        else:
            self.submit(lambda value: self._attend(value, table), reported)
        self.release()

    def _attend(self, value: Lounge | None, table: Table) -> Lounge | None:
        if table.value is None:
            return value
        seated = {seat.player for _, seat in table.value.taken()}
        players = [viewer.player for viewer in table.viewers if viewer.player in seated]
        here = Attendance(tuple(sorted(set(players))), len(table.viewers) - len(players))
        beat = self.cache.heartbeat
        new = lounge.attend(value or EMPTY, table.value, beat.node, here, beat.living, beat.now())
        return value if new is EMPTY else new

    def changed(self, old: Lounge | None, *, ours: bool) -> None:
        table = self._table()
        if table is None or table.value is None or not self._greeted:
            return
        known = old.lines if old else ()
        fresh = [line for line in (self.value or EMPTY).lines if line not in known]
        _tell(table, table.value, table.viewers, fresh)
        if not ours:
            self._show(table, table.value)
            if self._attend(self.value, table) is not self.value:
                self.stir()  # Another node took this one for dead, or the store lost its report.

    def _show(self, table: Table, room: Room) -> None:
        value = self.value or EMPTY
        newcomers, self._newcomers = self._newcomers, []
        present = {player for there in value.nodes.values() for player in there.players}
        presence = Presence(
            table.id,
            online=[bool(seat and (seat.bot or seat.player in present)) for seat in room.seats],
            watching=sum(there.watching for there in value.nodes.values()),
            claim_at=lounge.claim_times(value, room, self.node.timing.claim_after),
        )
        before, self._shown = self._shown, frame(presence)
        for viewer in newcomers if before == self._shown else table.viewers:
            viewer.send(self._shown, self.key)
        just_ended = room.status == "over" and not self._was_over
        self._was_over = room.status == "over"
        _tell(table, room, table.viewers if just_ended else newcomers, list(value.lines))

    async def tidy(self) -> None:
        """Drop a lounge whose room is gone, or that holds nothing worth keeping."""
        room_is_there = await self.cache.loads.ask(room_key(topic_of(self.key)))
        living = self.cache.heartbeat.living

        def tidied(value: Lounge | None) -> Lounge | None:
            in_use = value and (value.lines or value.nodes.keys() & living)
            return value if room_is_there and in_use else None

        await self.change(tidied)
        await self.reschedule(self.due(self.value) if self.value else NEVER)

    async def long_gone(self, room: Room) -> list[int]:
        """The seats that have been away for longer than the others need wait."""
        await self.refresh()
        times = lounge.claim_times(self.value or EMPTY, room, self.node.timing.claim_after)
        now = self.cache.heartbeat.now()
        return [at for at, time in enumerate(times) if time is not None and time <= now]


def _tell(table: Table, room: Room, viewers: list[Viewer], lines: list[Line]) -> None:
    def chat(some: list[Line]) -> bytes:
        wire = [ChatLine(n.number, n.player, n.name, n.text, n.seated) for n in some]
        return frame(Chat(table.id, wire)) if some else b""

    if lines:
        everything, players_only = chat(lines), chat([line for line in lines if line.seated])
        for viewer in viewers:
            if data := everything if lounge.hears_spectators(room, viewer.player) else players_only:
                viewer.send(data)
