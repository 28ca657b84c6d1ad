"""A whole feature in one file: it counts how often each of a player's games has ended."""

from parlour.features.rooms.effects import GameEnded
from parlour.runtime.effects import Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.web.feature import Feature


class Count(Stored, frozen=True):
    by_room: dict[str, int]


def players_of(ended: GameEnded):
    return [seat.player for seat in ended.seats if seat.is_person()]


def count(player: str, old: Count | None, ended: GameEnded):
    by_room = old.by_room if old else {}
    return Count(by_room | {ended.room: by_room.get(ended.room, 0) + 1})


class CountKind(Kind[Count]):
    prefix = "count"
    type = Count
    receivers = (Receiver(GameEnded, players_of, count),)


class GameCounter(Feature):
    def __init__(self, records: Records):
        records.declare(CountKind())
