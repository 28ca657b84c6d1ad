"""Which changes to a room are told to a player who is elsewhere."""

import pytest

from parlour.features.lobby.listings import listing
from parlour.features.notices.feature import event_for
from parlour.features.rooms import offers
from tests.support.rooms import Sitting


def event_of_b(sitting, change, *args, **kwargs):
    old = sitting.room
    return event_for(1, old, sitting.apply(change, *args, **kwargs))


@pytest.mark.parametrize("kind", ["draw", "pause"])
def test_an_offer_is_told_and_so_is_its_withdrawal(kind):
    sitting = Sitting()
    assert event_of_b(sitting, offers.agree, "a", kind, 0) == "offer"
    assert event_of_b(sitting, offers.decline, "a", kind) == "changed"


def test_a_turn_that_a_takeback_removes_is_told_and_ones_own_move_is_not():
    sitting = Sitting()
    sitting.move("1")
    assert event_for(1, sitting.room, sitting.move("1")) is None
    sitting.move("2")
    sitting.apply(offers.agree, "a", "takeback", 0, moves=sitting.moves)
    assert event_of_b(sitting, offers.agree, "b", "takeback", 0, moves=sitting.moves) == "changed"


def test_a_racer_is_told_when_a_rivals_first_move_shifts_the_time_for_their_own():
    sitting = Sitting("mahjong", {"initial": 60}, seats=2, number=1)
    assert listing("r", sitting.room, "b").first_move_by == 45_000
    assert event_for(1, sitting.room, sitting.move(seat=0, now=9000)) == "changed"
    assert [listing("r", sitting.room, one).first_move_by for one in "ab"] == [None, 54_000]
    assert event_for(1, sitting.room, sitting.move(seat=0, now=9500)) is None
