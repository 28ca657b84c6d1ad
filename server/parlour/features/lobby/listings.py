"""Rooms as rows of a list."""

from collections.abc import Iterable
from contextlib import suppress

from parlour.features.lobby.messages import Listing
from parlour.features.rooms.clock import control_of, next_deadline
from parlour.features.rooms.room import Room, unpack_room
from parlour.features.rooms.views import viewer_seat
from parlour.refusal import Refusal
from parlour.store.store import STAMP_SIZE, Store, id_of


def listing(room_id: str, room: Room, player: str = "") -> Listing:
    seat = viewer_seat(room, player)
    deadline = next_deadline(room.clock) if room.clock and room.clock.per_move else None
    return Listing(
        room=room_id,
        game=room.game,
        status=room.status,
        players=[taken.name if taken else None for taken in room.seats],
        created=room.created,
        clock=control_of(room.clock) if room.clock else None,
        seat=seat,
        your_turn=seat in room.to_move,
        result=room.result,
        ended=room.ended,
        player_ids=[taken.player if taken else None for taken in room.seats],
        host=room.host,
        local=room.local,
        paused=room.paused,
        from_record=room.from_record,
        offer=None if seat is None else room.offer_awaiting(seat),
        deadline=deadline[0] if deadline else None,
    )


async def load_rooms(store: Store, keys: Iterable[str]) -> dict[str, Room]:
    """By id. Rooms that are gone, or that this node can't read, are left out."""
    keys = list(keys)
    rooms = {}
    for key, stored in zip(keys, await store.load(keys), strict=True):
        if stored:
            with suppress(Refusal):
                rooms[id_of(key)] = unpack_room(stored[STAMP_SIZE:])
    return rooms
