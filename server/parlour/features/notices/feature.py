from typing import Literal

from msgspec import Struct

from parlour.features.lobby.listings import first_move_due, listing
from parlour.features.lobby.messages import Listing
from parlour.features.presence.feature import Presence
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.runtime.tasks import Tasks
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.web.feature import Feature

Event = Literal["started", "turn", "offer", "ended", "changed"]
STATUS_EVENTS: dict[str, Event] = {"playing": "started", "over": "ended"}


class Notice(Struct, tag="notice"):
    """For a player who is not in that room. It may be lost, so `my_games` has the last word."""

    event: Event
    game: Listing


def event_for(at: int, old: Room | None, room: Room) -> Event | None:
    if old and old.seats[at] is None:
        return None  # They have just sat down.
    if old is None or old.status != room.status:
        return STATUS_EVENTS.get(room.status)
    seat, offer = room.seats[at], room.offer_awaiting(at)
    # A stand-in takes the turns of its seat.
    turn_changed = (at in room.to_move) != (at in old.to_move) and not (seat and seat.bot)
    if turn_changed and at in room.to_move:
        return "turn"
    if offer != old.offer_awaiting(at):
        return "offer" if offer else "changed"
    has_just_moved = room.ply > old.ply and room.last and room.last.seat == at
    # A rival's first move in a race, or a hold, gives more time for one's own.
    is_news = turn_changed or first_move_due(room, at) != first_move_due(old, at)
    return "changed" if room.paused != old.paused or (is_news and not has_just_moved) else None


class Notices(Feature, RoomListener):
    messages = (Notice,)

    def __init__(self, rooms: Rooms, presence: Presence, topics: Topics, tasks: Tasks) -> None:
        self._rooms, self._tasks = rooms.live, tasks
        self._presence, self._topics = presence, topics
        rooms.live.listeners.append(self)
        rooms.live.move_listeners.append(self._tell_the_absent)

    def tell_of_start(self, room_id: str, player: str) -> None:
        """For someone who was seated, and did not ask to join."""

        async def tell() -> None:
            game = listing(room_id, await self._rooms.read(room_id), player)
            self._topics.tell_player(player, frame(Notice("started", game)))

        self._tasks.spawn(tell())

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        self._tell_the_absent(live, old, ours)

    def _tell_the_absent(self, live: LiveRoom, old: Room | None, ours: bool) -> None:
        room = live.value
        if not ours or room is None or room.local or len(room.seats) == 1:
            return
        present = self._presence.known_present(live.id)
        for at, seat in enumerate(room.seats):
            if seat is None or seat.player in present or not seat.is_person():
                continue
            event = event_for(at, old, room)
            # Someone who has just come is not yet known to be present.
            if event and not any(viewer.player == seat.player for viewer in live.followers):
                notice = Notice(event, listing(live.id, room, seat.player))
                self._topics.tell_player(seat.player, frame(notice))
