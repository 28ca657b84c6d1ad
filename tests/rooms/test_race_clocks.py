"""Clocks where each seat has a board of its own."""

import pytest
from msgspec.structs import replace

from parlour.features.fair_clocks.holds import hold
from parlour.features.rooms import endings, offers, play, views
from parlour.features.rooms.clock import DAY, FIRST_MOVE_TIME, with_own
from parlour.features.rooms.effects import placings
from tests.support.rooms import Sitting, deadline


def race(clock, seats=2, **options):
    return Sitting("mahjong", clock, seats=seats, number=1, **options)


def test_a_racer_whose_time_is_up_has_finished_and_the_fewest_tiles_win():
    sitting = race({"initial": 60}, seats=3)
    for now, seat in ((0, 0), (1, 0), (2, 0), (5000, 1), (6000, 2), (6001, 2)):
        sitting.move(seat=seat, now=now)
    room = sitting.apply(endings.apply_deadline, 60_000)
    assert (room.status, room.to_move, deadline(room)) == ("playing", (1, 2), 60_000)
    assert sitting.refuses(play.move, "a", 0, 3, "undo", 60_001) == "not_playing"
    sitting.apply(endings.apply_deadline, 60_000)
    over = sitting.apply(endings.apply_deadline, 60_000)
    assert (over.result.winners, over.result.scores) == ((0,), (6, 2, 4))
    assert (over.result.reason, placings(over)) == ("timeout", (1, 3, 2))


def test_a_race_ends_when_the_last_racer_with_time_is_stuck():
    sitting = race({"initial": 60, "increment": 2}, tournament=True)
    sitting.move(seat=1)
    sitting.move(seat=0, now=30_000)
    sitting.move(seat=0, now=30_000)
    assert sitting.apply(endings.apply_deadline, 62_000).to_move == (0,)
    while sitting.room.to_move:
        sitting.move(seat=0, now=63_000)
    assert sitting.room.result.winners == (0,)


def test_a_late_start_gains_no_time():
    sitting = race({"initial": 60, "increment": 2})
    sitting.move(seat=0, now=10_000)
    assert views.state_frame("r", 1, sitting.room, 1).clock.flag_at == [72_000, 70_000]
    sitting.move(seat=1, now=40_000)
    clock = views.state_frame("r", 1, sitting.room, 1).clock
    assert (clock.flag_at, clock.abort_at) == ([72_000, 72_000], None)


@pytest.mark.parametrize(("initial", "limit"), [(600, FIRST_MOVE_TIME), (20, 20_000)])
def test_a_racer_who_never_comes_loses_nothing(initial, limit):
    sitting = race({"initial": initial, "increment": 1})
    sitting.move(seat=0)
    assert views.state_frame("r", 1, sitting.room, 1).clock.abort_at == limit
    over = sitting.apply(endings.apply_deadline, limit)
    assert over.result.reason == "aborted"
    assert [seat.departure for seat in over.seats] == [None, "no_first_move"]


def test_a_race_that_was_stored_with_one_clock_begun_starts_the_rest_at_its_next_move():
    sitting = race({"initial": 60})
    unbegun = sitting.room.clock.seats[1]
    room = sitting.move(seat=0)
    sitting.room = replace(room, clock=with_own(room.clock, 1, unbegun))
    room = sitting.move(seat=0, now=5000)
    assert views.state_frame("r", 1, room, 1).clock.flag_at == [60_000, 65_000]


def test_a_state_says_who_races_on_in_a_pause_too_and_only_in_a_race():
    sitting = race(None, tournament=True)
    while 0 in sitting.room.to_move:
        sitting.move(seat=0)
    assert views.state_frame("r", 1, sitting.room, 0).racing == (1,)
    paused = sitting.apply(offers.agree, "b", "pause", 0)
    assert (paused.to_move, views.state_frame("r", 1, paused, 0).racing) == ((), (1,))
    assert views.state_frame("r", 1, Sitting("sealed-bids").room, 0).racing is None


def test_a_solo_game_is_still_lost_on_time():
    sitting = race({"initial": 60}, seats=1)
    sitting.move()
    assert sitting.apply(endings.apply_deadline, 60_000).result.winners == ()


def test_each_new_pair_earns_the_increment_once():
    sitting, lefts = race({"initial": 60, "increment": 2}), []
    for move in (None, None, "undo", "redo", "undo", None, None):
        sitting.move(move, seat=0)
        lefts.append(sitting.left[0] // 1000)
    assert lefts == [62, 64, 64, 64, 64, 64, 66]


def test_days_per_move_start_afresh_with_each_new_pair():
    sitting = race({"days": 1}, seats=1)
    sitting.move()
    assert deadline(sitting.move(now=DAY // 2)) == DAY // 2 + DAY


def test_a_state_says_how_long_play_has_been_paused():
    sitting = race(None)
    sitting.move(seat=0)
    for kind, now in (("pause", 1000), ("resume", 5000), ("pause", 6000)):
        for player in "ab":
            sitting.apply(offers.agree, player, kind, now)
    state = views.state_frame("r", 1, sitting.room, 0)
    assert (state.paused_for, state.paused_at) == (4000, 6000)


def test_a_racer_whose_clock_is_held_is_not_blamed_for_an_abort():
    sitting = race({"initial": 60})
    sitting.apply(hold, [1], [(0, 10_000)])
    aborted = sitting.apply(endings.apply_deadline, deadline(sitting.room))
    assert [seat.departure for seat in aborted.seats] == ["no_first_move", None]


def test_two_who_have_begun_race_on_without_those_who_never_move():
    sitting = race({"initial": 60}, seats=3)
    sitting.move(seat=0)
    assert endings.apply_deadline(sitting.room, FIRST_MOVE_TIME).result.reason == "aborted"
    for _ in range(2):
        sitting.move(seat=2, now=1000)
    computers = sitting.room
    for at in (0, 2):
        computers = computers.with_seat(at, replace(computers.seats[at], player="bot-1", bot=1))
    assert endings.apply_deadline(computers, FIRST_MOVE_TIME).result.reason == "aborted"

    room = sitting.apply(endings.apply_deadline, FIRST_MOVE_TIME)
    assert (room.to_move, room.seats[1].out) == ((0, 2), True)
    assert (room.seats[1].departure, deadline(room)) == ("no_first_move", 60_000)
    for _ in range(2):
        over = sitting.apply(endings.apply_deadline, 60_000)
    assert placings(over) == (2, 3, 1)
    state = views.state_frame("r", 1, over, 0)
    assert (state.moved, state.ended_at) == (FIRST_MOVE_TIME, 60_000)


@pytest.mark.parametrize(("resigning", "winners"), [("b", (0,)), ("ab", ())])
def test_a_race_that_two_began_is_won_by_one_of_them_or_by_nobody(resigning, winners):
    sitting = race({"initial": 60}, seats=4)
    for seat in (0, 1):
        sitting.move(seat=seat)
    for player in resigning:
        sitting.apply(endings.resign, player, None, 1000)
    while not sitting.room.result:
        sitting.apply(endings.apply_deadline, deadline(sitting.room))
    assert sitting.room.result.winners == winners


def test_a_pause_in_which_the_game_ends_is_no_part_of_the_time_played():
    sitting = race(None)
    sitting.move(seat=0)
    for player in "ab":
        sitting.apply(offers.agree, player, "pause", 1000)
    state = views.state_frame("r", 1, sitting.apply(endings.resign, "a", None, 9000), 0)
    assert state.ended_at - state.started - state.paused_for == 1000
