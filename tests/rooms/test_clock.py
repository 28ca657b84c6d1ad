import pytest

from parlour.features.rooms import endings, offers, play
from parlour.features.rooms.clock import DAY, FIRST_MOVE_TIME
from parlour.features.rooms.room import StoredResult
from tests.support.rooms import Sitting, deadline


def begun(clock=None):
    """Kalah with both first moves made at time 0, and seat 0 to move."""
    sitting = Sitting(clock=clock or {"initial": 60, "increment": 2})
    sitting.move("1")
    sitting.move("1")
    return sitting


def test_a_first_move_is_free_and_earns_no_increment():
    sitting = Sitting(clock={"initial": 1, "increment": 5})
    sitting.move("1", now=20_000)
    sitting.move("1", now=40_000)
    assert sitting.left == [1000, 1000]
    assert deadline(sitting.room) == 41_000


@pytest.mark.parametrize("moves", [[], ["1"]])
def test_a_game_is_aborted_when_a_first_move_does_not_come(moves):
    sitting = Sitting(clock={"initial": 600})
    for move in moves:
        sitting.move(move)
    assert endings.apply_deadline(sitting.room, FIRST_MOVE_TIME - 1) is sitting.room
    assert endings.apply_deadline(sitting.room, FIRST_MOVE_TIME).result == StoredResult(
        (), (0, 0), "aborted"
    )


def test_the_increment_comes_once_when_the_turn_passes():
    sitting = begun()
    sitting.move("2", now=5000)  # Ends in the store.
    assert (sitting.room.to_move, sitting.left) == ((0,), [55_000, 60_000])
    sitting.move("3", now=6000)
    assert (sitting.room.to_move, sitting.left) == ((1,), [56_000, 60_000])


def test_a_flag_falls_on_time_and_once():
    sitting = begun()
    assert endings.apply_deadline(sitting.room, 59_999) is sitting.room
    assert sitting.refuses(play.move, "a", 0, 1, "2", 60_000, 0) == "not_playing"
    over = sitting.apply(endings.apply_deadline, 60_000)
    assert (over.result.winners, over.result.reason, sitting.left) == ((1,), "timeout", [0, 60_000])
    assert endings.apply_deadline(over, 99_000) is over
    assert deadline(over) is None


def test_lag_is_refunded_from_a_quota():
    sitting = begun({"initial": 100})  # Each move adds 0.15 + 0.4 s; it holds 4 times that by now.
    assert sitting.room.clock.seats[0].quota == 2200
    sitting.move("3", now=3000, lag=300)
    assert (sitting.left[0], sitting.room.clock.seats[0].quota) == (97_300, 2450)
    sitting.move("3", now=13_000, lag=9000)
    assert (sitting.left[1], sitting.room.clock.seats[1].quota) == (92_200, 550)


def test_the_wait_inside_the_server_is_charged_to_nobody():
    sitting = begun({"initial": 10})
    sitting.apply(play.move, "a", 0, 1, "3", 12_000, waited=9000)
    assert (sitting.left, deadline(sitting.room)) == ([7000, 10_000], 22_000)


def test_a_refund_never_exceeds_the_time_used():
    sitting = begun({"initial": 100})
    sitting.move("3", now=50, lag=900)
    assert sitting.left[0] == 100_000


def test_the_quota_gains_a_second_a_move_at_most_and_holds_seven_moves_worth():
    sitting = Sitting(clock={"initial": 3600}, stones=6)
    assert sitting.room.clock.seats[0].quota == 3000
    for _ in range(14):
        sitting.move()
    assert [dial.quota for dial in sitting.room.clock.seats] == [7000, 7000]


def test_a_flag_waits_for_the_lag_that_would_be_refunded():
    sitting = Sitting(clock={"initial": 10})
    sitting.move("1", lag=200)
    sitting.move("1")
    assert deadline(sitting.room) == 10_200
    sitting.move("3", now=10_150, lag=200)
    assert sitting.left[0] == 50


def test_time_set_back_by_an_outage_is_neither_charged_nor_gained():
    sitting = begun({"initial": 60})
    sitting.move("3", now=2000)
    sitting.move("3", now=1500)
    assert sitting.left == [58_000, 60_000]


def test_days_per_move_start_afresh_with_each_turn():
    sitting = begun({"days": 2})
    sitting.move("2", now=DAY // 2)  # Ends in the store.
    assert deadline(sitting.room) == 2 * DAY
    sitting.move("3", now=DAY)
    assert sitting.left == [2 * DAY, 2 * DAY]
    assert deadline(sitting.room) == 3 * DAY


def test_a_pause_stops_the_clock_for_as_long_as_it_lasts():
    sitting = begun()
    sitting.apply(offers.agree, "a", "pause", 1000)
    paused = sitting.apply(offers.agree, "b", "pause", 4000)
    assert (paused.to_move, deadline(paused)) == ((), None)
    assert sitting.refuses(play.move, "a", 0, 1, "2", 5000, 0) == "not_playing"
    sitting.apply(offers.agree, "b", "resume", 9 * DAY)
    resumed = sitting.apply(offers.agree, "a", "resume", 10 * DAY)
    assert (resumed.to_move, deadline(resumed)) == ((0,), 10 * DAY + 56_000)


def test_when_one_of_three_runs_out_of_time_the_others_play_on():
    sitting = Sitting("sealed-bids", clock={"initial": 10})
    for seat in (2, 0, 1):
        sitting.move(seat=seat)
    room = sitting.apply(endings.apply_deadline, 10_000)
    assert (room.status, room.to_move, room.seats[0].out) == ("playing", (1,), True)
    assert deadline(room) == 20_000
    assert sitting.apply(endings.apply_deadline, 20_000).result.winners == (2,)
