"""Rooms as rows of a list."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from msgspec import Raw, msgpack, to_builtins

from parlour.features.lobby.messages import Listing
from parlour.features.rooms.clock import control_of, first_move_by, next_deadline
from parlour.features.rooms.room import Room
from parlour.features.rooms.views import seat_rating, viewer_seat
from parlour.formats.saved_game import read_options
from parlour.games.registry import GAMES, WITH_POSITIONS
from parlour.refusal import Refusal
from parlour.runtime.asker import take_turn
from parlour.runtime.stored import unpack
from parlour.store.store import STAMP_SIZE, PartialFailure, Store, id_of

LOADED_AT_ONCE = 12
"""Few, since even to read a large State and pass over it takes time, while others wait."""


class RoomHead(Room, frozen=True):
    """A room whose large parts stay undecoded, so that a list costs the same for any game."""

    options: Raw  # type: ignore[assignment]
    state: Raw
    last: Raw = Raw()  # type: ignore[assignment]

    def has_default_options(self) -> bool:
        return bytes(self.options) == _default_options(self.game)

    def is_from_position(self) -> bool:
        # The options of these games are small enough to decode.
        return self.game in WITH_POSITIONS and "position" in msgpack.decode(self.options)


@cache
def _default_options(game_id: str) -> bytes:
    return msgpack.encode(to_builtins(read_options(GAMES[game_id], {})))


def first_move_due(room: Room, at: int | None) -> int | None:
    if at is None or room.clock is None or room.clock.per_move:
        return None
    return first_move_by(room.clock, room.clock.seats[at])


def listing(room_id: str, room: Room, player: str = "") -> Listing:
    seat = viewer_seat(room, player)
    deadline = next_deadline(room.clock) if room.clock and room.clock.per_move else None
    members = [(taken and taken.member) or None for taken in room.seats]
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
        members=members if any(members) else (),
        bot_accounts=tuple(at for at, taken in room.taken() if taken.bot_account),
        invited=room.invited.member if room.invited else None,
        host=room.host,
        local=room.local,
        paused=room.paused,
        from_record=room.from_record,
        tournament=room.tournament or None,
        from_position=room.is_from_position(),
        offer=None if seat is None else room.offer_awaiting(seat),
        deadline=deadline[0] if deadline else None,
        rated=room.rated,
        ratings=[*map(seat_rating, room.seats)] if room.rated else (),
        first_move_by=first_move_due(room, seat),
    )


async def load_heads(store: Store, keys: Sequence[str]) -> dict[str, RoomHead]:
    """By id. Rooms that are gone, or that this node can't read, are left out."""
    rooms = {}
    for start in range(0, len(keys), LOADED_AT_ONCE):
        some = keys[start : start + LOADED_AT_ONCE]
        try:
            values = await store.load(some)
        except PartialFailure as failure:
            values = [value if isinstance(value, bytes) else b"" for value in failure.results]
        await take_turn()
        for key, stored in zip(some, values, strict=True):
            with suppress(Refusal):
                if stored and (room := unpack(stored[STAMP_SIZE:], RoomHead)).game in GAMES:
                    rooms[id_of(key)] = room
    return rooms
