"""When a claim opens, and what it does."""

import pytest
from msgspec.structs import replace

from parlour.features.presence.attendance import RESUME_WITHIN, OnNode, claim_times, report
from parlour.features.rooms import endings, offers, rewinding, seating
from parlour.features.rooms.clock import DAY
from parlour.features.rooms.room import Offer
from parlour.refusal import Refusal
from tests.support.rooms import Sitting

MINUTE = 60_000


def after(room, *comings):
    """The attendance after each (time, players here)."""
    attendance = None
    for now, here in comings:
        attendance = report(attendance, room, "node", OnNode(tuple(here), 0), ["node"], now)
    return attendance


def begun(*args, **kwargs):
    sitting = Sitting(*args, **kwargs)
    while any(seat.moved is None for seat in sitting.room.seats):
        sitting.move(seat=min(sitting.room.to_move, key=lambda at: sitting.room.seats[at].seq))
    return sitting


def test_only_absence_counts_that_the_claimant_was_here_for():
    room = begun().room
    back = after(room, (0, "ab"), (1000, "a"), (2000, ""), (DAY, "a"))
    assert claim_times(back, room, "a", MINUTE) == [None, DAY + MINUTE]
    assert claim_times(after(room, (0, "ab"), (1000, "")), room, "a", MINUTE) == [None, None]


def test_a_reload_does_not_start_the_wait_again():
    room = begun().room
    reloaded = after(room, (0, "ab"), (1000, "a"), (50_000, ""), (52_000, "a"))
    assert claim_times(reloaded, room, "a", MINUTE) == [None, 1000 + MINUTE]


def test_each_of_three_waits_their_own_time():
    room = begun("sealed-bids").room
    attendance = after(room, (0, "a"), (30_000, "ab"))
    assert [claim_times(attendance, room, one, MINUTE)[2] for one in "ab"] == [MINUTE, 90_000]


def test_someone_who_is_out_is_promised_no_claim():
    room = begun("sealed-bids").apply(endings.resign, "a", None, 0)
    attendance = after(room, (0, "ab"))
    assert [claim_times(attendance, room, one, MINUTE)[2] for one in "ab"] == [None, MINUTE]


def test_before_everyone_has_moved_a_claim_wins_nothing():
    sitting = Sitting()
    sitting.move("1")
    result = sitting.apply(endings.claim, "a", [1], 0).result
    assert (result.winners, result.reason) == ((), "aborted")


def test_a_racer_who_never_moves_takes_no_race_from_two_who_have_begun():
    sitting = Sitting("mahjong", seats=3, number=1)
    sitting.move(seat=0)
    assert endings.claim(sitting.room, "a", [2], 0).result.reason == "aborted"
    assert endings.abort(sitting.room, "c", 0).result.reason == "aborted"
    sitting.move(seat=1)
    for player in "abc":
        assert sitting.refuses(endings.abort, player, 0) == "not_allowed"
    room = sitting.apply(endings.claim, "a", [2], 0)
    assert (room.status, room.still_in()) == ("playing", [0, 1])


def test_a_racer_who_gives_up_takes_no_race_from_the_rival_who_has_begun():
    sitting = Sitting("mahjong", seats=3, number=1)
    for seat in (0, 1):
        sitting.move(seat=seat)
    sitting.apply(endings.resign, "b", None, 0)
    assert sitting.refuses(endings.abort, "c", 0) == "not_allowed"
    assert sitting.apply(endings.claim, "a", [2], 0).result.winners == (0,)


def test_a_racer_who_has_not_moved_wins_nothing_by_claims():
    sitting = Sitting("mahjong", seats=3, number=1)
    for seat in (0, 1):
        sitting.move(seat=seat)
    for _ in range(2):
        room = sitting.apply(endings.claim, "c", [0, 1], 0)
    assert (room.result.winners, room.result.reason) == ((), "aborted")


def test_a_seat_is_put_out_once():
    sitting = begun("sealed-bids")
    assert sitting.apply(endings.claim, "a", [2], 0).status == "playing"
    assert sitting.refuses(endings.claim, "b", [2], 0) == "not_allowed"


def test_a_racer_who_has_finished_cannot_be_claimed_against():
    sitting = Sitting("mahjong", seats=2, tournament=True, number=1)
    while 0 in sitting.room.to_move:
        sitting.move(seat=0)
    sitting.move(seat=1)
    room = sitting.room
    assert claim_times(after(room, (0, "b")), room, "b", MINUTE) == [None, None]
    assert claim_times(after(room, (0, "a")), room, "a", MINUTE) == [None, MINUTE]


def paused(*args, **kwargs):
    sitting = begun(*args, **kwargs)
    for seat in sitting.room.seats:
        sitting.apply(offers.agree, seat.player, "pause", 0)
    return sitting


def test_a_paused_game_can_be_claimed_once_an_offer_to_resume_has_stood_for_a_week():
    sitting = paused(clock={"days": 3})
    alone = after(sitting.room, (30 * DAY, "a"))
    assert claim_times(alone, sitting.room, "a", MINUTE) == [None, None]
    room = sitting.apply(offers.agree, "a", "resume", 30 * DAY)
    assert claim_times(alone, room, "a", MINUTE) == [None, 30 * DAY + RESUME_WITHIN]
    assert claim_times(after(room, (99 * DAY, "b")), room, "b", MINUTE) == [None, None]
    assert sitting.apply(endings.claim, "a", [1], 37 * DAY).result.winners == (0,)


def test_an_offer_to_resume_that_version_1_stored_opens_no_claim_until_it_is_made_again():
    sitting = paused()
    sitting.room = replace(sitting.room, offers=(Offer("resume", (0,)),))
    alone = after(sitting.room, (30 * DAY, "a"))
    assert claim_times(alone, sitting.room, "a", MINUTE) == [None, None]
    assert not offers.agree(sitting.room, "b", "resume", 30 * DAY).paused
    sitting.apply(offers.decline, "a", "resume")
    room = sitting.apply(offers.agree, "a", "resume", 30 * DAY)
    assert claim_times(alone, room, "a", MINUTE) == [None, 37 * DAY]


def test_the_others_resume_once_the_one_they_waited_for_is_out():
    sitting = paused("sealed-bids")
    sitting.apply(offers.agree, "a", "resume", 1)
    waiting = endings.claim(sitting.room, "a", [2], 9 * DAY)
    assert (waiting.paused, waiting.offer("resume").since) == (True, 1)
    sitting.apply(offers.agree, "b", "resume", 2)
    room = sitting.apply(endings.claim, "a", [2], 9 * DAY)
    assert (room.status, room.paused, room.offers) == ("playing", False, ())


@pytest.mark.parametrize(
    "remove_c",
    [
        lambda room, absent: endings.resign(room, "c", None, 9 * DAY, absent),
        lambda room, absent: endings.claim(room, "a", [2], 9 * DAY, absent=absent),
        lambda room, absent: seating.stand_in(room, "a", 2, 1, [2], 9 * DAY, absent),
    ],
)
def test_their_clocks_resume_only_if_they_are_still_there(remove_c):
    sitting = begun("sealed-bids", {"initial": 60})
    for kind, players in (("pause", "abc"), ("resume", "ab")):
        for player in players:
            sitting.apply(offers.agree, player, kind, 1)
    assert not remove_c(sitting.room, {"c"}).paused
    waiting = remove_c(sitting.room, {"b", "c"})
    assert (waiting.paused, waiting.offers) == (True, (Offer("resume", (0,), 9 * DAY),))
    for empty in (remove_c(sitting.room, {"a", "b"}), endings.resign(sitting.room, "c", None, 2)):
        assert (empty.paused, empty.offers) == (True, ())


def test_a_wait_on_a_node_that_died_does_not_count():
    room = begun().room
    before = after(room, (0, "ab"), (1000, "a"))
    back = report(before, room, "new", OnNode(("a",), 0), ["new"], DAY)
    assert claim_times(back, room, "a", MINUTE) == [None, DAY + MINUTE]


def test_attendance_forgets_those_who_have_no_seat():
    assert after(begun().room, (0, "ax"), (1, "a")).arrived == {"a": 0}


def test_a_stand_in_lets_the_others_resume():
    sitting = paused()
    sitting.apply(offers.agree, "a", "resume", 1)
    assert not sitting.apply(seating.stand_in, "a", 1, 1, [1], 8 * DAY).paused


def race_that_seat_0_has_finished_behind():
    sitting = Sitting("mahjong", {"initial": 59, "increment": 1}, seats=2, number=1)
    for now, seat in ((0, 0), (9000, 1), (9001, 1)):
        sitting.move(seat=seat, now=now)
    sitting.apply(endings.apply_deadline, MINUTE)
    return sitting


def test_a_racer_who_has_finished_behind_wins_nothing_by_a_claim():
    result = race_that_seat_0_has_finished_behind().apply(endings.claim, "a", [1], MINUTE).result
    assert (result.winners, result.reason) == ((1,), "abandoned")


def test_a_racer_who_has_finished_is_not_waited_for_to_resume():
    sitting = race_that_seat_0_has_finished_behind()
    assert sitting.apply(offers.agree, "b", "pause", MINUTE).paused
    assert sitting.apply(offers.agree, "b", "resume", DAY).to_move == (1,)


def test_nothing_can_be_asked_once_ones_flag_has_fallen():
    room = begun(clock={"initial": 10}).room
    endings.require_time_left(room, "b", 11_000)
    with pytest.raises(Refusal, match="run out"):
        endings.require_time_left(room, "a", 11_000)


@pytest.mark.parametrize(
    ("sitting", "ending", "departures"),
    [
        (Sitting, lambda room: endings.abort(room, "b", 0), [None, "abort"]),
        (Sitting, lambda room: endings.claim(room, "a", [1], 0), [None, "absence"]),
        (begun, lambda room: endings.claim(room, "a", [1], 0), [None, "absence"]),
        (paused, lambda room: endings.claim(room, "a", [1], 0), [None, "no_answer"]),
        (begun, lambda room: endings.resign(room, "a", None, 0), ["resignation", None]),
        (
            lambda: Sitting(clock={"initial": 600}),
            lambda room: endings.apply_deadline(room, MINUTE),
            ["no_first_move", None],
        ),
        (
            lambda: begun("sealed-bids"),
            lambda room: endings.claim(room, "a", [1, 2], 0),
            [None, "absence", None],
        ),
    ],
)
def test_a_room_keeps_who_cut_it_short_and_how(sitting, ending, departures):
    assert [seat.departure for seat in sitting().apply(ending).seats] == departures


def test_starting_over_forgets_who_resigned():
    room = Sitting().room
    room = endings.resign(replace(room, seats=room.seats[:1] * 2, local=True), "a", 0, 0)
    assert [seat.departure for seat in rewinding.restart(room, "a", 0).seats] == [None, None]


@pytest.mark.parametrize("named", [1, 2])
def test_a_race_that_all_rivals_have_left_goes_to_the_best_whoever_is_named(named):
    sitting = Sitting("mahjong", seats=3, tournament=True)
    for seat in (1, 1, 2):
        sitting.move(seat=seat)
    while 0 in sitting.room.to_move:
        sitting.move(seat=0)
    ended = sitting.apply(endings.claim, "a", [1, 2], 0, named)
    assert (ended.status, ended.still_in()) == ("over", [0, 1, 2])
