import pytest
from msgspec.structs import replace

from parlour.features.chat import lines
from parlour.features.rooms import endings, offers, play, seating, views
from parlour.features.rooms.room import Policy
from parlour.web.access import Identity
from tests.support.rooms import Sitting

REQUESTS = {
    "takebacks": lambda room: offers.agree(room, "a", "takeback", 0, moves=[(0, "1", "1")]),
    "hints": lambda room: play.hint(room, "a"),
    "pause": lambda room: offers.agree(room, "a", "pause", 0),
    "abort": lambda room: endings.abort(room, "a", 0),
    "chat": lambda room: lines.say(lines.ChatLog(), room, Identity("a"), "Hello", 0),
    "stand_ins": lambda room: seating.stand_in(room, "a", 1, 1, [1], 0),
}


@pytest.mark.parametrize("name", Policy.__struct_fields__)
def test_a_policy_refuses_only_what_it_turns_off(name):
    sitting = Sitting("mahjong", seats=2, layout=[[0, 0, 0], [2, 0, 0]])
    sitting.apply(replace, policy=Policy(**{name: False}))
    assert views.state_frame("r", 1, sitting.room, None).forbidden == [name]
    assert sitting.refuses(REQUESTS[name]) == "not_allowed"
    for other in REQUESTS.keys() - {name}:
        assert REQUESTS[other](sitting.room)
    assert offers.rematch_plan(sitting.room).policy == sitting.room.policy
