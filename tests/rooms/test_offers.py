import pytest
from msgspec.structs import replace

from parlour.features.chat.lines import set_chat
from parlour.features.presence.attendance import Attendance, OnNode, claim_times
from parlour.features.rooms import endings, offers, play, rewinding, seating
from parlour.features.rooms.log import saved_game_of
from parlour.features.rooms.room import Declined, Seat
from parlour.formats.saved_game import MAX_MOVES
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from tests.support.rooms import PLAYERS, Sitting


def take_back(sitting, asker):
    for player in (asker, *PLAYERS[: len(sitting.room.seats)].replace(asker, "")):
        sitting.apply(offers.agree, player, "takeback", 0, moves=sitting.moves)
    return sitting.room


def test_a_draw_needs_everyone():
    sitting = Sitting("sealed-bids")
    assert sitting.refuses(offers.agree, "b", "draw", 0, must_stand=True) == "not_allowed"
    offered = sitting.apply(offers.agree, "a", "draw", 0)
    assert offers.agree(offered, "a", "draw", 0, must_stand=True) is offered
    assert sitting.apply(offers.agree, "b", "draw", 0, must_stand=True).status == "playing"
    result = sitting.apply(offers.agree, "c", "draw", 0).result
    assert (result.winners, result.reason) == ((0, 1, 2), "agreed")


def test_an_offer_ends_when_it_is_declined_or_answered_with_a_move():
    sitting = Sitting()
    sitting.apply(offers.agree, "a", "draw", 0)
    assert not sitting.apply(offers.decline, "b", "draw").offers
    sitting.apply(offers.agree, "a", "draw", 0)
    assert sitting.move("1").offers
    assert not sitting.move("1").offers


def test_a_takeback_after_an_extra_turn_undoes_only_the_latest_sowing():
    sitting = Sitting()
    between = sitting.move("3")
    sitting.move("1")
    sitting.move("1")
    room = take_back(sitting, "a")
    assert (room.state, room.to_move, room.last) == (between.state, (0,), between.last)
    assert [seat.seq for seat in room.seats] == [3, 2]
    assert [move for _, move, _ in sitting.moves] == ["3"]


def test_a_takeback_across_a_pass_undoes_both_of_the_opponents_moves():
    sitting, rooms = Sitting("reversi"), []
    while [seat for seat, _, _ in sitting.moves[-3:]] not in ([0, 1, 1], [1, 0, 0]):
        rooms.append(sitting.room)
        sitting.move()
    passed = sitting.moves[-3][0]
    room = take_back(sitting, PLAYERS[passed])
    assert (room.state, room.to_move, room.ply) == (rooms[-3].state, (passed,), len(rooms) - 3)


def test_a_takeback_needs_a_move_and_lapses_with_the_next():
    sitting = Sitting()
    sitting.move("1")
    assert sitting.refuses(offers.agree, "b", "takeback", 0, moves=sitting.moves) == "not_allowed"
    sitting.apply(offers.agree, "a", "takeback", 0, moves=sitting.moves)
    assert not sitting.move("1").offers


def test_a_takeback_never_crosses_a_reveal():
    sitting = Sitting("sealed-bids")
    start = sitting.room
    sitting.move(seat=1)
    assert take_back(sitting, "b").state == start.state
    for seat in range(3):
        sitting.move(seat=seat)
    for player in "ac":
        refusal = sitting.refuses(offers.agree, player, "takeback", 0, moves=sitting.moves)
        assert refusal == "not_allowed"


def test_a_game_can_be_aborted_until_everyone_has_moved():
    sitting = Sitting()
    sitting.move("1")
    assert endings.abort(sitting.room, "b", 0).result.reason == "aborted"
    sitting.move("1")
    assert sitting.refuses(endings.abort, "b", 0) == "not_allowed"


def test_a_rematch_swaps_the_seats_and_keeps_the_score():
    sitting = Sitting(clock={"initial": 60, "increment": 1}, stones=6)
    assert sitting.refuses(offers.agree, "a", "rematch", 0) == "not_allowed"
    sitting.apply(endings.resign, "b", None, 0)
    sitting.apply(offers.agree, "a", "rematch", 0, spare_id="first")
    agreed = sitting.apply(offers.agree, "b", "rematch", 0, spare_id="second")
    assert agreed.rematch.room == "second"
    assert offers.agree(agreed, "a", "rematch", 0, spare_id="third") is agreed

    again, _ = seating.open_room(offers.rematch_plan(agreed), 0, 0)
    assert [seat.player for seat in again.seats] == ["b", "a"]
    assert (again.series, again.host, again.status) == ((0, 1), 1, "playing")
    assert (again.options, again.clock.increment) == (agreed.options, 1000)
    drawn = play.end(again, (0, 1), "agreed", 0)
    assert offers.rematch_plan(drawn).series == (1.5, 0.5)


def test_the_computer_grants_a_takeback_but_no_draw():
    sitting = Sitting()
    sitting.room = sitting.room.with_seat(1, Seat("bot-1", "Computer", bot=1))
    sitting.move("1")
    assert sitting.refuses(offers.agree, "a", "draw", 0) == "not_allowed"
    assert sitting.apply(offers.agree, "a", "takeback", 0, moves=sitting.moves).ply == 0


def test_a_stand_in_agrees_to_a_pause_but_gives_nothing_away():
    sitting = Sitting()
    sitting.apply(seating.stand_in, "a", 1, 3, [1], 0)
    sitting.move("1")
    assert sitting.apply(offers.agree, "a", "takeback", 0, moves=sitting.moves).ply == 1
    assert sitting.apply(offers.agree, "a", "pause", 0).paused
    sitting.apply(set_chat, "a", False)
    sitting.apply(endings.resign, "a", None, 0)
    assert sitting.apply(offers.agree, "a", "rematch", 0).rematch is None
    plan = offers.rematch_plan(sitting.room)
    assert (plan.seats[0].bot, plan.chat_off) == (0, True)


def test_someone_who_left_a_paused_game_gets_the_whole_time_to_come_back():
    sitting = Sitting()
    sitting.move("1")
    sitting.move("1")
    for player, kind, now in (("a", "pause", 5), ("b", "pause", 6), ("b", "resume", 7)):
        sitting.apply(offers.agree, player, kind, now)
    away = Attendance({"node": OnNode(("a",), 0)}, {"b": 8}, {"a": 0})
    assert claim_times(away, sitting.room, "a", 60) == [None, None]
    assert claim_times(away, sitting.apply(offers.agree, "a", "resume", 9000), "a", 60) == [
        None,
        9060,
    ]


def test_a_resignation_names_its_seat_where_a_resend_could_put_out_another():
    room = Sitting("sealed-bids").room
    local = replace(room, seats=(room.seats[0],) * 3, local=True)
    with pytest.raises(Refusal, match="name the `seat`"):
        endings.resign(local, "a", None, 0)


def test_a_game_that_one_of_three_left_replays_to_its_result():
    sitting = Sitting("sealed-bids")
    sitting.apply(endings.resign, "b", None, 0)
    assert sitting.refuses(endings.resign, "b", None, 0) == "not_playing"
    while sitting.room.status == "playing":
        sitting.move()
    state, _ = rewinding.replayed(saved_game_of(sitting.room, sitting.moves))
    assert GAMES["sealed-bids"].outcome(state).scores == sitting.room.result.scores
    assert 1 not in sitting.room.result.winners


def test_a_game_has_a_limit_on_its_moves_and_can_still_be_resigned():
    sitting = Sitting("sealed-bids")
    sitting.room = replace(sitting.room, ply=5000)
    assert sitting.refuses(play.move, "a", 0, 0, "any", 0, 0) == "limit_reached"
    assert endings.resign(sitting.room, "a", None, 0).result.winners == (1, 2)


def test_one_seat_cannot_use_up_the_moves_of_another():
    sitting = Sitting("sealed-bids")
    sitting.room = sitting.room.with_seat(0, Seat("a", "A", seq=1667))
    assert sitting.refuses(play.move, "a", 0, 1667, "any", 0) == "limit_reached"
    assert sitting.move(seat=1).ply == 1


def test_starting_over_gives_a_fresh_share_of_moves_but_not_for_ever():
    sitting = Sitting("nine-almonds")
    sitting.apply(replace, seats=(replace(sitting.room.seats[0], seq=MAX_MOVES),))
    with pytest.raises(Refusal, match="your share"):
        sitting.move()
    sitting.apply(rewinding.restart, "a", 0)
    assert sitting.move().ply == 1
    sitting.apply(replace, seats=(replace(sitting.room.seats[0], seq=3 * MAX_MOVES),))
    assert sitting.refuses(rewinding.restart, "a", 0) == "limit_reached"


def test_a_room_keeps_who_declined_until_the_next_offer_or_move():
    sitting = Sitting("mahjong", seats=3, number=1)
    sitting.apply(offers.agree, "a", "draw", 0)
    assert offers.decline(sitting.room, "a", "draw").last_declined is None
    assert sitting.apply(offers.decline, "c", "draw").last_declined == Declined("draw", 2)
    assert sitting.apply(offers.agree, "a", "pause", 0).last_declined is None
    assert sitting.move(seat=1).last_declined == Declined("pause", 1)
    assert sitting.move(seat=1).last_declined is None
