"""A room on this node, and the sockets that follow it."""

import logging
from typing import TYPE_CHECKING

from parlour.features.rooms import views
from parlour.features.rooms.log import LoggedMove, entry_between, moves_in
from parlour.features.rooms.messages import StateFrame
from parlour.features.rooms.room import Room, unpack_room
from parlour.formats.saved_game import WITHDRAWAL
from parlour.live import schedule
from parlour.live.cell import Cell
from parlour.live.messages import Error, Gone
from parlour.live.viewer import SERVICE_RESTART, Viewer, frame
from parlour.refusal import Refusal
from parlour.store.store import STAMP_SIZE, Write, topic_of

if TYPE_CHECKING:
    from parlour.live.node import Node

log = logging.getLogger(__name__)
MAX_SPECTATORS = 5000
GAME_FAILED = "Something went wrong on the server, in this game only. Nothing was lost."


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no such room. It may have expired.")


def existing(room: Room | None) -> Room:
    if room is None:
        raise no_such_room()
    return room


def indexes_of(room: Room | None) -> dict[str, int]:
    """The indexes that list a room, with its score in each."""
    if room is None:
        return {}
    shelf = "finished" if room.status == "over" else "unfinished"
    names = [f"{shelf}:{seat.player}" for _, seat in room.taken() if seat.is_person()]
    if room.listed and room.status != "over":
        names.append(f"lobby:{room.status}")
    return dict.fromkeys([*names, "rooms"], room.created)


class Table(Cell[Room]):
    __slots__ = ("_first_entry", "id", "node", "viewers")

    def __init__(self, node: "Node", key: str) -> None:
        super().__init__(node.cache, key)
        self.node = node
        self.id = topic_of(key)
        self.viewers: list[Viewer] = []
        self._first_entry = b""

    async def create(self, room: Room, first_entry: bytes) -> None:
        self._first_entry = first_entry
        try:
            await self.change(lambda found: found or room)
        finally:
            self._first_entry = b""

    def decode(self, data: bytes) -> Room:
        return unpack_room(data)

    def due(self, value: Room) -> int:
        return schedule.due(value, self.node.timing)

    def annotate(self, write: Write, old: Room | None, new: Room | None) -> None:
        write.entry = entry_between(old, new) if old and new else self._first_entry
        if not (old and new and old.status == new.status == "playing"):
            before, after = indexes_of(old), indexes_of(new)
            write.indexes = [(name, after.get(name)) for name in before.keys() ^ after.keys()]

    def changed(self, old: Room | None, *, ours: bool) -> None:
        room = self.value
        if room is None:
            for viewer in list(self.viewers):
                viewer.send(frame(Gone(self.id)))
                viewer.dismiss(self.id)
        else:
            self._broadcast(room)
        if old and room and room.ply > old.ply:
            self.node.moves += ours
            # A plain move changes neither who is present nor what the lobby shows.
            if old.status == room.status and room.last and room.last.move != WITHDRAWAL:
                return
        if self.viewers:
            self.node.company(self.id).stir()
        if ours and (latest := room or old):
            if latest.listed:
                self.node.lobby.announce(self.id)
            if not (old and room and old.status == room.status):
                status = room.status if room else "gone"
                log.info("Room is %s", status, extra={"room": self.id, "game": latest.game})

    def went_back(self) -> None:
        log.warning("The store came back with an older room", extra={"room": self.id})
        for viewer in list(self.viewers):
            viewer.close(SERVICE_RESTART, "The room went back to an earlier state.")

    def _broadcast(self, room: Room) -> None:
        key = self.key
        if views.is_shared(room):
            data = self._frame(room, None) if self.viewers else b""
            for viewer in self.viewers:
                viewer.send(data, key)
            return
        frames: dict[int | None, bytes] = {}
        seats = {seat.player: views.viewer_seat(room, seat.player) for _, seat in room.taken()}
        for viewer in self.viewers:
            seat = seats.get(viewer.player)
            if seat not in frames:
                frames[seat] = self._frame(room, seat)
            viewer.send(frames[seat], key)

    def _frame(self, room: Room, seat: int | None) -> bytes:
        try:
            return frame(views.state_frame(self.id, self.version, room, seat))
        except Exception:
            log.exception("A room could not be shown", extra={"room": self.id})
            return frame(Error("game_failed", GAME_FAILED))

    def show(self, viewer: Viewer) -> None:
        room = existing(self.value)
        seat = None if views.is_shared(room) else views.viewer_seat(room, viewer.player)
        viewer.send(self._frame(room, seat), self.key)

    def spectators_state(self) -> StateFrame:
        return views.state_frame(self.id, self.version, existing(self.value), None)

    def admit(self, viewer: Viewer) -> None:
        seated = existing(self.value).seats_of(viewer.player)
        if len(self.viewers) >= MAX_SPECTATORS and not seated:
            raise Refusal("limit_reached", f"At most {MAX_SPECTATORS} may watch one room.")
        company = self.node.company(self.id)
        if not self.viewers:
            self.hold()
            company.hold()
            self.cache.store.subscribe(self.id)
        self.viewers.append(viewer)
        company.greet(viewer)

    def let_go(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        company = self.node.company(self.id)
        company.part(viewer)
        if not self.viewers:
            self.cache.store.unsubscribe(self.id)
            company.release()
            self.release()

    async def history(self) -> tuple[Room, list[LoggedMove]]:
        """The room and its moves, straight from the store."""
        known = self.stamp
        stored, entries = await self.cache.store.history(self.key)
        self.loaded(stored, known)
        room = self.value if stored[:STAMP_SIZE] == self.stamp else None
        if stored and not room:
            room = self.decode(stored[STAMP_SIZE:])
        return existing(room), moves_in(entries)
