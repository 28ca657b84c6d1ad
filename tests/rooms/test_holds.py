from parlour.features.fair_clocks import holds
from parlour.features.fair_clocks.holds import hold, release
from parlour.features.rooms import endings, offers
from parlour.features.rooms.clock import FIRST_MOVE_TIME
from parlour.runtime.interruptions import Interruptions
from tests.support.rooms import Sitting, deadline


def begun():
    sitting = Sitting(clock={"initial": 10})
    sitting.move("1")
    sitting.move("1")
    return sitting


def test_a_held_clock_waits_until_its_player_is_back():
    sitting = begun()
    held = sitting.apply(hold, [0], [(8000, 18_000)])
    assert (sitting.left[0], deadline(held)) == (2000, 20_000)
    assert hold(held, [0], [(8000, 18_000)]) is held
    assert deadline(sitting.apply(release, [0], 12_000)) == 14_000
    sitting.move("3", now=12_500)
    assert sitting.left[0] == 1500


def test_a_hold_does_not_bring_back_time_that_had_run_out():
    room = begun().room
    assert endings.apply_deadline(hold(room, [0], [(10_500, 20_500)]), 11_000).result.winners == (
        1,
    )


def test_the_wait_for_a_first_move_is_held_too():
    room = Sitting(clock={"initial": 10}).room
    assert deadline(hold(room, [0], [(40_000, 50_000)])) == 50_000 + FIRST_MOVE_TIME


def test_an_outage_that_service_time_left_out_is_not_given_back_twice():
    interruptions = Interruptions(lambda: 0)
    interruptions.store_failed(1000)
    assert interruptions.between(0, 2500) == [(1000, 2500)]
    interruptions.store_answered(2600)
    interruptions.store_failed(5000)
    interruptions.store_answered(5000)
    assert interruptions.between(0, 9000) == [(1000, 2600)]
    assert interruptions.between(2600, 9000) == []


def test_an_answer_that_waited_through_a_freeze_does_not_end_it(monkeypatch):
    interruptions = Interruptions(lambda: 0)
    interruptions.store_answered(1000)
    interruptions.beat_sent()
    monkeypatch.setattr("parlour.runtime.interruptions.monotonic", lambda: float("inf"))
    interruptions.store_answered(2000)
    interruptions.store_answered(6000)
    assert interruptions.between(0, 9000) == [(1000, 6000)]


def test_a_lost_node_leaves_its_mover_a_second_and_takes_no_other_time_back():
    sitting = Sitting(clock={"initial": 5})
    sitting.move("1")
    sitting.move("1")
    for died, left in [(2000, 3000), (4800, 1000), (8000, 1000)]:
        own = holds.hold(sitting.room, [0], [holds.NodeLost(died, 20_000)]).clock.seats[0]
        assert (own.left, own.since) == (left, 20_000)


def test_a_pause_gives_back_once_what_failures_cost_before_it():
    sitting = begun()
    before = sitting.apply(offers.agree, "a", "pause", 0)
    sitting.apply(offers.agree, "b", "pause", 7000)
    spans = [(1000, 2000), holds.NodeLost(4000, 14_000), (20_000, 21_000)]
    for _ in range(2):
        sitting.apply(holds.refund_pause, before, 0, spans)
        assert sitting.left == [7000, 10_000]
    for kind, now in (("resume", 30_000), ("pause", 33_000)):
        for player in "ab":
            sitting.apply(offers.agree, player, kind, now)
    sitting.apply(holds.refund_pause, before, 0, spans)
    assert sitting.left == [4000, 10_000]
