"""From the set-up to the end: drafts, rounds, undo, and those who leave."""

import pytest

from parlour.games import IllegalMove
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.effects import KINDS
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.scoring import military_prize
from tests.support.lorenzo import GAME, Table, family
from tests.support.rules import play_all, start


def first_moves(state, until):
    while not until(state):
        seat = GAME.to_move(state)[0]
        state = GAME.play(state, seat, GAME.legal(state, seat)[0]).state
    return state


def drafting(seats):
    return first_moves(start(GAME, seats), lambda state: state.phase == "draft")


def test_later_players_get_more_coins_and_the_first_pick_of_tiles():
    state = start(GAME, 4)
    assert [state.families[seat].goods.coin for seat in state.order] == [5, 6, 7, 8]
    assert [tile[1] for tile in state.threats] == ["1", "2", "3"]
    state = play_all(GAME, state, ["tile b3"])
    assert GAME.legal(state, state.order[2]) == ["tile b1", "tile b2", "tile b4"]
    state = play_all(GAME, state, ["tile b1", "tile b4", "tile b2"])
    assert [state.families[seat].tile for seat in state.order] == ["B2", "B4", "B1", "B3"]


def test_the_introductory_game_starts_at_once_with_basic_tiles():
    state = start(GAME, 3, leaders=False)
    assert (state.phase, state.round) == ("actions", 1)
    assert {(each.tile, each.hand) for each in state.families} == {("B0", ())}


def test_packets_pass_to_the_player_one_place_earlier_once_all_have_kept():
    state = drafting(3)
    first, second, third = state.order
    dealt = [each.packet for each in state.families]
    for waiting in (3, 2, 1):
        assert len(GAME.to_move(state)) == waiting
        seat = GAME.to_move(state)[-1]
        played = GAME.play(state, seat, f"keep {dealt[seat][0].lower()}")
        assert (played.told.move, played.reveals) == ("keep ?", waiting == 1)
        state = played.state
    assert state.families[first].packet == dealt[second][1:]
    assert state.families[third].packet == dealt[first][1:]
    state = first_moves(state, lambda state: state.round == 1)
    assert [len(each.hand) for each in state.families] == [4, 4, 4]
    assert sorted(sum((each.hand for each in state.families), ())) == sorted(sum(dealt, ()))


def test_each_card_is_dealt_once_to_its_tower_in_its_period():
    state, dealt = start(GAME, leaders=False), []
    for round in range(1, 7):
        state = first_moves(state, lambda state, round=round: state.round == round)
        cards = [CARDS[card] for card in state.floors]
        assert [card.kind for card in cards] == [kind for kind in KINDS for _ in range(4)]
        assert {card.period for card in cards} == {(round + 1) // 2}
        dealt += state.floors
    assert sorted(dealt) == list(range(1, 97))


def test_a_seed_gives_the_same_game_for_ever():
    state = first_moves(start(GAME, 3), lambda state: state.phase == "over")
    assert (state.threats, state.dice) == (("X12", "X21", "X33"), (6, 1, 4))
    assert GAME.outcome(state).scores == (32, 41, 26)


def test_moves_are_read_forgivingly():
    state = Table({"servant": 1}).state
    assert GAME.play(state, 0, "neutral  council+1").move == "neutral council +1"
    assert GAME.play(state, 0, "white council +0").move == "white council"


def test_only_numbers_of_servants_that_set_another_card_working_are_listed():
    legal = Table({"servant": 4}, dice=(1, 1, 1), cards=[2, 4, 6]).legal
    assert [move for move in legal if move.startswith("white harvest")] == [
        "white harvest-small",
        "white harvest-small +1",
        "white harvest-small +3",
    ]


def test_a_spare_servant_is_not_offered_where_the_card_needs_it():
    table = Table((2, 2, 3, 1), floors={"character-1": 56, "building-1": 47})
    assert table.play("white character-1").legal == ["extra building-1", "skip", "undo"]


def test_faith_ends_at_fifteen():
    assert Table({"coin": 2, "fp": 13}, floors={"character-1": 55}).turn(
        "white character-1"
    ).goods == Goods(fp=15)


@pytest.mark.parametrize(("move", "vp", "tiles"), [("support", 12, ()), ("refuse", 7, ("X31",))])
def test_the_last_report_cashes_faith_either_way(move, vp, tiles):
    table = Table({"fp": 6}, round=6, leaders=["L14"]).end_round().play(move)
    assert (table.goods, table.me.excommunications) == (Goods(vp=vp), tiles)
    assert table.state.phase == "over"


def test_the_report_goes_by_the_old_turn_order():
    placed, rivals = [(1, "white", "council")], [family({"fp": 4})]
    table = Table({"fp": 4}, round=4, placed=placed, rivals=rivals).end_round()
    assert table.mover == 0
    assert table.play("support", "support").mover == 1


@pytest.mark.parametrize(
    ("strengths", "prizes"),
    [((9, 9, 4), [5, 5, 0]), ((9, 4, 4, 1), [5, 2, 2, 0]), ((3, 0), [5, 2]), ((0, 0), [5, 5])],
)
def test_military_prizes(strengths, prizes):
    state = Table({"mp": strengths[0]}, rivals=[family({"mp": mp}) for mp in strengths[1:]]).state
    assert [military_prize(state, seat) for seat in state.order] == prizes


def test_a_tie_goes_to_the_earlier_player_after_the_last_council():
    outcome = GAME.outcome(Table(round=6, placed=[(1, "white", "council")]).end_round().state)
    assert (outcome.winners, outcome.scores) == ((1,), (5, 5))


def test_undo_steps_back_to_the_start_of_the_turn():
    floors = {"character-1": 60, "venture-1": 80}
    table = Table((5, 5, 9, 3, 9), leaders=["L06"], floors=floors)
    moves = ["activate l06", "servant", "white character-1", "privilege faith"]
    states = []
    for move in [*moves, "extra venture-1", "pay 2 mp"]:
        states.append(table.state)
        table.play(move)
    for state in reversed(states):
        assert table.play("undo").state == state
    table.refuses("undo", "nothing to undo").turn("white market-1").refuses("undo")


@pytest.mark.parametrize("move", ["play l06", "discard l06"])
def test_undo_stops_at_a_shown_leader(move):
    table = Table({"stone": 10}, hand=["L06"]).play("white market-1", move)
    assert table.last.reveals
    table.refuses("undo")


def test_a_new_round_is_a_reveal_and_an_ordinary_turn_is_not():
    table = Table().turn("white market-1")
    assert not table.last.reveals
    assert table.end_round().last.reveals


def test_a_refusal_does_not_tell_who_holds_a_leader():
    def refusal(rival):
        with pytest.raises(IllegalMove) as refused:
            GAME.play(Table(rivals=[rival]).state, 0, "play l06")
        return str(refused.value)

    assert refusal(family(hand=["L06"])) == refusal(family(hand=["L07"]))


def test_the_mover_may_withdraw_in_the_middle_of_a_choice():
    table = Table(seats=3).change(turns=(0, 1, 2, 0, 1, 2)).play("white council")
    state = GAME.withdraw(table.state, 0).state
    assert (state.turns, state.agenda, state.checkpoints) == ((1, 2, 1, 2), (), ())
    assert GAME.view(state, None).next_order == (1, 2)


def test_anothers_withdrawal_leaves_the_movers_choice_and_undo_alone():
    table = Table(seats=3).change(turns=(0, 1, 2)).play("white council")
    table.state = GAME.withdraw(table.state, 1).state
    assert table.play("privilege coins", "undo", "undo").state.turns == (0, 2)


def test_the_draft_goes_on_when_the_one_it_waits_for_withdraws():
    state = first_moves(drafting(3), lambda state: len(state.turns) == 1)
    played = GAME.withdraw(state, 2)
    assert (played.state.turns, played.reveals) == ((0, 1), True)
    assert played.state.families[0].packet == state.families[1].packet


def test_a_withdrawn_seat_takes_no_prize_and_cannot_win():
    table = Table(round=6, rivals=[family({"mp": 1}), family({"mp": 9, "vp": 99})])
    table.state = GAME.withdraw(table.state, 2).state
    outcome = GAME.outcome(table.end_round().state)
    assert (outcome.winners, outcome.scores) == ((1,), (2, 5, 99))


def test_a_game_cannot_go_on_with_one_player_nor_lose_a_seat_twice():
    assert GAME.withdraw(start(GAME, 2), 0) is None
    assert GAME.withdraw(GAME.withdraw(start(GAME, 4), 0).state, 0) is None
