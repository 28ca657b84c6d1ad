import msgspec
import pytest
from msgspec.structs import replace

from parlour.features.rooms.room import Rematch, unpack_room
from parlour.refusal import Refusal
from parlour.runtime.stored import pack
from tests.support.rooms import Sitting

ROOM = Sitting().room
EVERY_FIELD = msgspec.msgpack.decode(pack(replace(ROOM, rematch=Rematch("r", True)))[1:])


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\x02" + pack(ROOM)[1:], "newer_format"),
        (b"\x01" + msgspec.msgpack.encode([*EVERY_FIELD, "a later field"]), "newer_format"),
        (pack(replace(ROOM, state={"another": "shape"})), "newer_format"),
        (pack(replace(ROOM, rules=2)), "newer_format"),
        (pack(replace(ROOM, rules=0)), "bad_record"),
        (pack(replace(ROOM, game="chess")), "unknown_game"),
    ],
)
def test_a_room_that_would_not_be_read_whole_is_refused(data, code):
    with pytest.raises(Refusal) as caught:
        unpack_room(data)
    assert caught.value.code == code
