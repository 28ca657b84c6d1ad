import msgspec
import pytest
from msgspec.structs import astuple, replace

from parlour.features.rooms import offers, play, rewinding
from parlour.features.rooms.room import Seat, unpack_room
from parlour.refusal import Refusal
from parlour.runtime.stored import pack
from tests.support.rooms import Sitting

ROOM = Sitting().room
RESULT = {"winners": [0], "scores": [0, 0], "reason": "resigned"}
EVERY_FIELD = msgspec.msgpack.decode(
    pack(replace(ROOM, **{ROOM.__struct_fields__[-1]: "not its default"}))[1:]
)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x02" + pack(ROOM)[1:], "newer_format"),
        (b"\x01" + msgspec.msgpack.encode([*EVERY_FIELD, "a later field"]), "newer_format"),
        (pack(replace(ROOM, state={"another": "shape"})), "newer_format"),
        (pack(replace(ROOM, state=[*astuple(ROOM.state), "a later field"])), "newer_format"),
        (pack(replace(ROOM, result={**RESULT, "later": 1})), "newer_format"),
        (pack(replace(ROOM, rules=2)), "newer_format"),
        (pack(replace(ROOM, rules=0)), "bad_record"),
        (pack(replace(ROOM, game="chess")), "unknown_game"),
    ],
)
def test_a_room_that_would_not_be_read_whole_is_refused(data, code):
    with pytest.raises(Refusal) as caught:
        unpack_room(data)
    assert caught.value.code == code


def test_a_later_field_of_a_seat_survives_a_move_a_restart_and_a_rematch():
    class LaterSeat(Seat, frozen=True):
        nickname: str = ""

    room = replace(ROOM, seats=(LaterSeat("a", "A", nickname="ada"),) * 2, local=True)
    room = rewinding.restart(play.move(room, "a", 0, 0, "1", 0), "a", 0)
    assert [seat.nickname for seat in offers.rematch_plan(room).seats] == ["ada", "ada"]


def test_an_entry_whose_room_was_not_stored_is_no_part_of_the_game():
    sitting = Sitting()
    stored = sitting.move("1")
    sitting.move("2")
    sitting.room = stored
    assert [move for _, move, _ in sitting.moves] == ["1"]
