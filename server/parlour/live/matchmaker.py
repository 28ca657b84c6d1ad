"""This node's part in quick pairing."""

import asyncio
from typing import TYPE_CHECKING

from parlour.live.cell import Cell
from parlour.live.ids import new_room_id, new_seed
from parlour.live.messages import Paired, SeekEnded
from parlour.live.viewer import Viewer, frame
from parlour.rooms import pairing
from parlour.rooms.clock import check_control
from parlour.rooms.frames import TimeControl
from parlour.rooms.pairing import Match, Pool, Seek
from parlour.rooms.record import find_game, new_record
from parlour.rooms.refusal import Refusal
from parlour.rooms.room import Seat
from parlour.rooms.seating import Plan
from parlour.rooms.stored import unpack
from parlour.store.store import NEVER, Unavailable

if TYPE_CHECKING:
    from parlour.live.node import Node

TOPIC = "pairing"
KEY = f"pool:{TOPIC}"
EMPTY = Pool()


class Matchmaker(Cell[Pool]):
    __slots__ = ("_entering", "_tickets", "node")

    def __init__(self, node: "Node") -> None:
        super().__init__(node.cache, KEY)
        self.node = node
        self._tickets: dict[str, Viewer] = {}
        self._entering: set[str] = set()

    def decode(self, data: bytes) -> Pool:
        return unpack(data, Pool)

    def due(self, value: Pool) -> int:
        return NEVER if all(match.ready for match in value.matches) else 0

    async def seek(
        self, viewer: Viewer, name: str, game_id: str, control: TimeControl | None
    ) -> None:
        game = find_game(game_id)
        if game.seats[1] < 2:
            raise Refusal("bad_options", f"{game.name} is played alone.")
        if control:
            check_control(control)
        ticket, node = new_room_id(), self.cache.heartbeat.node
        seek = Seek(ticket, node, viewer.player, name, game.id, control, max(2, game.seats[0]))
        self.unseek(viewer)
        self._tickets[ticket] = viewer
        self._entering.add(ticket)
        try:
            await self.change(lambda pool: pairing.enter(self._tended(pool) or EMPTY, seek))
        except Exception:
            self.unseek(viewer)
            raise
        finally:
            self._entering.remove(ticket)

    def unseek(self, viewer: Viewer) -> None:
        if viewer in self._tickets.values():
            self._tickets = {t: other for t, other in self._tickets.items() if other is not viewer}
            self.tend()

    def changed(self, old: Pool | None, *, ours: bool) -> None:
        pool = self.value or EMPTY
        for match in pool.matches:
            for seek in match.seeks if match.ready else ():
                if viewer := self._tickets.pop(seek.ticket, None):
                    viewer.send(frame(Paired(match.room)))
        matched = (seek for match in pool.matches for seek in match.seeks)
        standing = {seek.ticket for seek in (*pool.seeks, *matched)} | self._entering
        for ticket in self._tickets.keys() - standing:
            self._tickets.pop(ticket).send(frame(SeekEnded()))
        self.tend()

    def tend(self) -> None:
        def tended(error: Exception | None) -> None:
            if isinstance(error, Unavailable):
                asyncio.get_running_loop().call_later(1, self.tend)

        if self._tended(self.value) is not self.value:
            self.submit(self._tended, tended)

    def _tended(self, pool: Pool | None) -> Pool | None:
        beat = self.cache.heartbeat
        return pool and pairing.tend(pool, beat.node, self._tickets, beat.living, new_room_id())

    async def open_rooms(self) -> None:
        for match in (self.value or EMPTY).matches:
            if not match.ready:
                await self._open_room(match)

    async def _open_room(self, match: Match) -> None:
        wish = match.seeks[0]
        seats = [Seat(seek.player, seek.name) for seek in match.seeks]
        seats.sort(key=lambda _: new_seed())
        record = new_record(wish.game, {}, wish.seats, new_seed())
        await self.node.open_room(match.room, Plan(record, tuple(seats), 0, wish.control))
        await self.change(lambda pool: pool and pairing.announce(pool, match.room))
