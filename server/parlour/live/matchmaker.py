"""This node's part in quick pairing."""

import asyncio
import logging
from typing import TYPE_CHECKING

from parlour.features.rooms import pairing
from parlour.features.rooms.clock import control_of, new_clock
from parlour.features.rooms.messages import TimeControl
from parlour.features.rooms.pairing import Match, Seek, Waitlist
from parlour.features.rooms.room import Seat
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import find_game, new_saved_game
from parlour.live.cell import Cell
from parlour.live.ids import new_room_id, new_seed
from parlour.live.keys import WAITLIST_KEY
from parlour.live.messages import Paired, SeekEnded
from parlour.live.viewer import Viewer, frame
from parlour.refusal import Refusal
from parlour.runtime.stored import unpack
from parlour.store.store import NEVER, Unavailable

if TYPE_CHECKING:
    from parlour.live.node import Node

log = logging.getLogger(__name__)
EMPTY = Waitlist()


class Matchmaker(Cell[Waitlist]):
    __slots__ = ("_entering", "_tickets", "node")

    def __init__(self, node: "Node") -> None:
        super().__init__(node.cache, WAITLIST_KEY)
        self.node = node
        self._tickets: dict[str, Viewer] = {}
        self._entering: set[str] = set()

    def decode(self, data: bytes) -> Waitlist:
        return unpack(data, Waitlist)

    def due(self, value: Waitlist) -> int:
        return NEVER if all(match.ready for match in value.matches) else 0

    async def seek(
        self, viewer: Viewer, name: str, game_id: str, control: TimeControl | None
    ) -> None:
        game = find_game(game_id)
        if game.seats[1] < 2:
            raise Refusal("bad_options", f"{game.name} is played alone.")
        clock = new_clock(control, seats=0) if control else None
        ticket, node = new_room_id(), self.cache.heartbeat.node
        seek = Seek(ticket, node, viewer.player, name, game.id, clock, max(2, game.seats[0]))
        self.unseek(viewer)
        self._tickets[ticket] = viewer
        self._entering.add(ticket)
        try:
            await self.change(lambda waitlist: pairing.enter(self._tended(waitlist) or EMPTY, seek))
        except Exception:
            self.unseek(viewer)
            raise
        finally:
            self._entering.remove(ticket)

    def unseek(self, viewer: Viewer) -> None:
        if viewer in self._tickets.values():
            self._tickets = {t: other for t, other in self._tickets.items() if other is not viewer}
            self.tend()

    def changed(self, old: Waitlist | None, *, ours: bool) -> None:
        waitlist = self.value or EMPTY
        for match in waitlist.matches:
            for seek in match.seeks if match.ready else ():
                if viewer := self._tickets.pop(seek.ticket, None):
                    viewer.send(frame(Paired(match.room)))
        matched = (seek for match in waitlist.matches for seek in match.seeks)
        standing = {seek.ticket for seek in (*waitlist.seeks, *matched)} | self._entering
        for ticket in self._tickets.keys() - standing:
            self._tickets.pop(ticket).send(frame(SeekEnded()))
        self.tend()

    def tend(self) -> None:
        def tended(error: Exception | None) -> None:
            if isinstance(error, Unavailable):
                asyncio.get_running_loop().call_later(1, self.tend)

        if self._tended(self.value) is not self.value:
            self.submit(self._tended, tended)

    def _tended(self, waitlist: Waitlist | None) -> Waitlist | None:
        beat = self.cache.heartbeat
        return waitlist and pairing.tend(
            waitlist, beat.node, self._tickets, beat.living, new_room_id()
        )

    async def open_rooms(self) -> None:
        await self.refresh()
        for match in (self.value or EMPTY).matches:
            if not match.ready:
                await self._open_room(match)
        await self.reschedule(self.due(self.value or EMPTY))

    async def _open_room(self, match: Match) -> None:
        wish, conclude = match.seeks[0], pairing.announce
        seats = sorted((Seat(s.player, s.name) for s in match.seeks), key=lambda _: new_seed())
        control = control_of(wish.clock) if wish.clock else None
        try:
            record = new_saved_game(wish.game, {}, wish.seats, new_seed())
            await self.node.open_room(match.room, RoomPlan(record, tuple(seats), 0, control))
        except Unavailable:
            raise
        except Exception:
            log.exception("A pairing is called off", extra={"game": wish.game})
            conclude = pairing.call_off
        await self.change(lambda waitlist: waitlist and conclude(waitlist, match.room))
