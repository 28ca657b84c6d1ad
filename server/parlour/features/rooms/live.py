"""The rooms that this node has in use, and the sockets that follow them."""

import logging
import re
from collections.abc import Awaitable, Callable, Container
from typing import Any, TypeAlias

from parlour.features.rooms import views
from parlour.features.rooms.endings import require_time_left
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.log import LoggedMove, moves_in
from parlour.features.rooms.messages import Gone
from parlour.features.rooms.room import Room
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import WITHDRAWAL
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import SERVICE_RESTART, Viewer, frame
from parlour.web.errors import GAME_FAILED
from parlour.web.messages import Error
from parlour.web.session import Session

log = logging.getLogger(__name__)
ROOM_ID = re.compile(r"[a-z0-9]{16,64}")
ROOMS_PER_SOCKET = 256
MAX_SPECTATORS = 5000

LiveRoom: TypeAlias = CachedRecord[Room]


def no_such_room() -> Refusal:
    return Refusal("no_such_room", "There is no such room. It may have expired.")


def existing(room: Room | None) -> Room:
    if room is None:
        raise no_such_room()
    return room


class RoomListener:
    """How later features hear of rooms on this node. What must not be missed is an effect."""

    def entered(self, live: LiveRoom, viewer: Viewer) -> None:
        """The viewer is now among `live.followers`."""

    def left(self, live: LiveRoom, viewer: Viewer) -> None:
        """The viewer is no longer among them."""

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        """By anything but a plain move. `ours` if this node made the change."""


class LiveRooms(Watcher[Room]):
    def __init__(self, kind: RoomKind, records: Records, topics: Topics) -> None:
        self.kind = kind
        self.listeners: list[RoomListener] = []
        self.move_listeners: list[Callable[[LiveRoom, Room, bool], None]] = []
        """Like `room_changed`, for plain moves, unless the room is in `quiet`."""
        self.quiet: set[str] = set()
        """Rooms with no clock and no race, whose players are all there. Most moves are in these."""
        self.followed: dict[str, LiveRoom] = {}
        self.moves_stored = 0
        self._records, self._topics = records, topics

    def get(self, room_id: str) -> LiveRoom:
        live = self._records.get(self.kind, room_id)
        if live.value is None and not ROOM_ID.fullmatch(room_id):
            raise no_such_room()
        return live

    async def read(self, room_id: str) -> Room:
        """As the store has it."""
        return existing(await self.get(room_id).refresh())

    async def history(self, room_id: str) -> tuple[Room, list[LoggedMove]]:
        room, entries = await self.get(room_id).history()
        return existing(room), moves_in(existing(room), entries)

    async def change(self, room_id: str, decide: Callable[[Room], Room | Awaitable[Room]]) -> Room:
        def of_existing(room: Room | None) -> Any:
            return decide(existing(room))

        return existing(await self.get(room_id).change(of_existing))

    async def change_in_time(
        self, room_id: str, player: str, decide: Callable[[Room], Room | Awaitable[Room]]
    ) -> Room:
        """Like `change`, for what a player may ask only while they have time left."""

        def in_time(room: Room) -> Room | Awaitable[Room]:
            room = (
                self.kind.timekeeper.before_move(self.get(room_id), room, player)
                if room.clock
                else room
            )
            require_time_left(room, player, self._records.heartbeat.now())
            return decide(room)

        return await self.change(room_id, in_time)

    def with_absent(
        self, room_id: str, decide: Callable[[Room, Container[str]], Room]
    ) -> Callable[[Room], Room | Awaitable[Room]]:
        """For a decision that may resume a paused clock, and so must know who is not there."""

        async def of_paused(room: Room) -> Room:
            return decide(room, await self.kind.timekeeper.absent(self.get(room_id)))

        return lambda room: of_paused(room) if room.paused and room.clock else decide(room, ())

    async def create(self, room_id: str, plan: RoomPlan) -> Room:
        room, entry = await self.kind.set_up(plan)
        return existing(await self.get(room_id).change(lambda found: found or room, entry))

    def require_space(self, session: Session, live: LiveRoom) -> None:
        is_full = len(self._topics.followed_by(session)) >= ROOMS_PER_SOCKET
        if is_full and session not in live.followers:
            raise Refusal(
                "limit_reached", "A socket may be in at most {most} rooms.", most=ROOMS_PER_SOCKET
            )

    def enter(self, session: Session, live: LiveRoom, *, has_state: bool = False) -> None:
        """Send the present state, and every later one."""
        room, is_new = existing(live.value), session not in live.followers
        seated = room.seats_of(session.player)
        if is_new and not seated and len(live.followers) >= MAX_SPECTATORS:
            raise Refusal(
                "limit_reached", "At most {most} may watch one room.", most=MAX_SPECTATORS
            )
        if not has_state:
            self.show(session, live)
        if room.clock and seated:
            session.socket.measure_lag()
        if is_new:
            self._topics.follow(live, session)
            self.followed[live.id] = live
            for listener in self.listeners:
                listener.entered(live, session)

    def leave(self, viewer: Viewer, room_id: str) -> None:
        self._topics.unfollow(self._records.get(self.kind, room_id), viewer)

    def show(self, viewer: Viewer, live: LiveRoom) -> None:
        room = existing(live.value)
        seat = None if views.is_shared(room) else views.viewer_seat(room, viewer.player)
        viewer.send(_state(live, room, seat), live.key)

    def unfollowed(self, record: LiveRoom, viewer: Viewer) -> None:
        if not record.followers:
            del self.followed[record.id]
        for listener in self.listeners:
            listener.left(record, viewer)

    def changed(self, record: LiveRoom, old: Room | None, *, ours: bool) -> None:
        room = record.value
        if room is None:
            for viewer in list(record.followers):
                viewer.send(frame(Gone(record.id)))
                self._topics.unfollow(record, viewer)
        elif record.followers and views.is_shared(room):
            data, key = _state(record, room, None), record.key
            for viewer in record.followers:
                viewer.send(data, key)
        elif record.followers:
            _send_own_views(record, room)
        if old and room and room.ply > old.ply:
            self.moves_stored += ours
            if old.status == room.status and room.last and room.last.move != WITHDRAWAL:
                if record.id not in self.quiet:
                    for moved in self.move_listeners:
                        moved(record, old, ours)
                return
        for listener in self.listeners:
            listener.room_changed(record, old, ours=ours)
        if ours and (latest := room or old) and not (old and room and old.status == room.status):
            status = room.status if room else "gone"
            log.info("Room is %s", status, extra={"room": record.id, "game": latest.game})

    def went_back(self, record: LiveRoom) -> None:
        log.warning("The store came back with an older room", extra={"room": record.id})
        for viewer in list(record.followers):
            viewer.close(SERVICE_RESTART, "The room went back to an earlier state.")


def _send_own_views(live: LiveRoom, room: Room) -> None:
    """Each distinct view is encoded once."""
    frames: dict[int | None, bytes] = {}
    seats = {seat.player: views.viewer_seat(room, seat.player) for _, seat in room.taken()}
    for viewer in live.followers:
        seat = seats.get(viewer.player)
        if seat not in frames:
            frames[seat] = _state(live, room, seat)
        viewer.send(frames[seat], live.key)


def _state(live: LiveRoom, room: Room, seat: int | None) -> bytes:
    try:
        return frame(views.state_frame(live.id, live.version, room, seat))
    except Exception:
        log.exception("A room could not be shown", extra={"room": live.id})
        return frame(Error("game_failed", GAME_FAILED.message, key=GAME_FAILED.key))
