"""Rooms as plain values, with time given by the test. Players are "a", "b" and "c"."""

import pytest

from parlour.features.rooms import endings, log, play, seating
from parlour.features.rooms.room import Seat, unpack_room
from parlour.formats.saved_game import TimeControl, new_saved_game
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from parlour.runtime.stored import pack

PLAYERS = "abcd"


def deadline(room):
    return (endings.deadline(room) or [None])[0]


class Sitting:
    """A room and its log, stored and read back after every change."""

    def __init__(self, game="kalah", clock=None, now=0, seats=None, **options):
        record = new_saved_game(game, options, seats, "seed")
        seats = tuple(Seat(player, player.upper()) for player in PLAYERS[: record.seats])
        plan = seating.RoomPlan(record, seats, control=clock and TimeControl(**clock))
        self.room, _ = seating.open_room(plan, now, 0)
        self.log = []

    def apply(self, change, *args, **kwargs):
        new = change(self.room, *args, **kwargs)
        if entry := log.entry_between(self.room, new):
            self.log.append(entry)
        self.room = unpack_room(pack(new))
        return self.room

    def refuses(self, change, *args, **kwargs):
        with pytest.raises(Refusal) as caught:
            change(self.room, *args, **kwargs)
        return caught.value.code

    def move(self, text=None, now=0, lag=0, seat=None):
        room = self.room
        seat = room.to_move[0] if seat is None else seat
        text = text or GAMES[room.game].legal(room.state, seat)[0]
        return self.apply(play.move, PLAYERS[seat], seat, room.seats[seat].seq, text, now, lag)

    @property
    def moves(self):
        return log.moves_in(self.room, self.log)

    @property
    def left(self):
        return [dial.left for dial in self.room.clock.seats]
