"""Where rules meet: E1 to E33."""

import pytest

from parlour.games.lorenzo.events import Skipped, Worked
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.scoring import tally
from tests.support.lorenzo import Table, family

COLOURED_PLACED = [(0, member, "council") for member in ("white", "black", "orange")]


def test_e01_floor_coins_pay_for_the_card_and_never_for_the_fee():
    floors, rival = {"venture-3": 73}, [(1, "white", "venture-1")]
    assert Table({"coin": 3}, floors=floors).turn("white venture-3").goods == Goods(mp=5)
    Table({"coin": 2, "wood": 3}, floors={"venture-3": 78}, placed=rival).refuses(
        "white venture-3", "fee"
    )


@pytest.mark.parametrize(("there", "next"), [("neutral", "white"), ("white", "neutral")])
def test_e02_ones_own_member_makes_the_fee_due(there, next):
    placed = [(0, there, "territory-2")]
    table = Table({"coin": 3}, leaders=["L04"], floors={"territory-1": 1}, placed=placed)
    assert table.turn(f"{next} territory-1").goods == Goods()


def test_e03_the_preacher_loses_floor_bonuses_and_nothing_else():
    floors = {"venture-3": 73, "character-1": 57, "territory-3": 1}
    Table({"coin": 3}, cards=[55], floors=floors).refuses("white venture-3", "can't pay")
    table = Table({"coin": 4}, cards=[55], floors=floors)
    assert table.turn("white character-1", "extra territory-3").goods == Goods(mp=2)
    assert table.turn("black market-1").goods.coin == 5


def test_e04_a_card_has_no_effect_on_its_own_purchase():
    preacher = Table({"coin": 2}, floors={"character-3": 55}).turn("white character-3")
    assert preacher.goods == Goods(stone=1, fp=4)
    Table({"coin": 3}, floors={"character-1": 51}).refuses("white character-1", "can't pay")
    Table({"coin": 4}, floors={"character-4": 51}).refuses("white character-4", "servants")


def test_e05_each_card_of_a_chain_pays_the_fee():
    floors = {"character-1": 59, "character-2": 56, "character-3": 49}
    table = Table({"coin": 12, "servant": 1}, floors=floors)
    assert table.play("white character-1").goods.coin == 12 - 3
    assert table.play("extra character-2").goods.coin == 9 - 3 - 1
    assert table.play("extra character-3 +1").goods.coin == 5 - 3 - 2


def test_e06_an_extra_card_occupies_nothing_but_empties_its_floor():
    floors = {"character-1": 57, "territory-1": 1, "territory-2": 3}
    table = Table({"coin": 4}, floors=floors).turn("white character-1", "extra territory-1")
    table.refuses("black territory-1", "gone").turn("black territory-2")
    assert table.me.cards == (57, 1, 3)


def test_e07_a_cards_gains_come_before_its_extra_action():
    captain = Table(
        {"coin": 4, "mp": 1}, cards=[1, 2], floors={"character-1": 57, "territory-1": 3}
    )
    assert 3 in captain.turn("white character-1", "extra territory-1").me.cards
    hero = Table({"coin": 6}, floors={"character-1": 60, "venture-1": 73})
    assert 73 in hero.turn("white character-1", "privilege coins", "extra venture-1").me.cards
    bishop = Table({"coin": 5}, cards=[38], floors={"character-1": 70})
    assert bishop.turn("white character-1", "extra production", "exchange 1").goods.vp == 2


def test_e08_an_extra_action_may_lapse_or_be_declined():
    lapsed = Table({"coin": 4}, floors={"character-1": 57}).turn("white character-1")
    assert (lapsed.goods, lapsed.events[-1]) == (Goods(mp=2), Skipped(0, 57, by_choice=False))
    declined = Table({"coin": 4}, floors={"character-1": 57, "territory-1": 1})
    declined.turn("white character-1", "skip")
    assert (declined.me.cards, declined.events[-1]) == ((57,), Skipped(0, 57, by_choice=True))


def test_e09_value_left_over_does_not_reach_the_extra_action():
    table = Table({"coin": 3, "servant": 3}, floors={"character-1": 56, "territory-3": 1})
    table.play("servant", "servant", "white character-1").refuses("extra territory-3")
    assert table.turn("extra territory-3 +1").goods.servant == 0


def test_e10_pico_takes_three_coins_off_cards_only():
    def pico(goods, **position):
        return Table(goods, leaders=["L20"], **position)

    arch = pico((0, 2, 3), floors={"building-1": 27}, placed=[(1, "white", "building-2")])
    assert arch.turn("white building-1").goods == Goods(vp=6)
    patron = pico({"coin": 4}, cards=[51], floors={"character-1": 59, "character-2": 67})
    assert patron.turn("white character-1", "extra character-2").goods.coin == 4 - 0 - 3 - 1
    chapel = pico({"coin": 1}, cards=[31]).turn("white production-small", "exchange 1")
    assert chapel.goods == Goods(coin=1, mp=2, fp=1)


def test_e11_stonemason_and_architect():
    choice = Table((3, 3), cards=[50], floors={"building-1": 33}).play("white building-1")
    assert choice.legal == ["pay 1 wood 1 stone", "pay 2 wood", "undo"]
    no_choice = Table((3, 3), cards=[50], floors={"building-1": 31}).turn("white building-1")
    assert no_choice.goods == Goods(wood=2, stone=3, fp=1)
    both = Table((3, 3, 4), cards=[50], floors={"character-1": 58, "building-1": 33})
    assert both.turn("white character-1", "extra building-1").goods == Goods(3, 3, vp=3)


def test_e12_military_points_are_held_before_they_are_paid():
    floors, leaders = {"venture-1": 77}, ["L15", "L20"]
    Table({"mp": 2}, leaders=leaders, floors=floors).refuses("white venture-1")
    table = Table({"mp": 3}, leaders=leaders, cards=[1, 2, 3], floors=floors)
    assert (table.turn("white venture-1").goods.mp, table.me.cards) == (1, (1, 2, 3, 77))


def test_e13_cards_count_themselves_and_the_general_rounds_down():
    assert Table({"coin": 7}, floors={"character-1": 67}).turn("white character-1").goods.vp == 2
    assert Table(cards=[25]).turn("white production-small").goods.coin == 1 + 1
    general = Table({"coin": 5, "mp": 7}, floors={"character-1": 71}).turn("white character-1")
    assert general.goods == Goods(mp=7, vp=3)


def test_e14_servants_in_a_cost_come_on_top():
    def canals(servants):
        goods = {"coin": 3, "servant": servants}
        return Table(goods, excommunications=["X26"], floors={"venture-1": 85})

    canals(3).refuses("neutral venture-1 +2", "spare")
    assert canals(4).play("neutral venture-1 +2").goods == Goods()
    barracks = Table({"servant": 1}, cards=[39]).turn("neutral production-small +1")
    assert barracks.goods == Goods(coin=1, mp=2)


def test_e15_more_servants_may_be_spent_than_are_needed():
    table = Table({"servant": 3}).turn("servant", "servant", "white market-1")
    assert table.goods == Goods(coin=5, servant=1)
    in_pairs = Table({"servant": 3}, excommunications=["X26"]).play("servant")
    assert in_pairs.refuses("servant").goods.servant == 1


def test_e16_a_harvest_needs_a_value_of_one_after_everything():
    Table(seats=3, dice=(3, 4, 6)).refuses("white harvest-large").turn("black harvest-large")
    barred = Table({"servant": 1}, seats=3, excommunications=["X15"])
    barred.refuses("white harvest-large").turn("white harvest-large +1")
    assert Worked(0, "harvest", 2) in Table(cards=[53]).turn("neutral harvest-small").events
    roads = Table({"coin": 4, "servant": 3}, excommunications=["X16"], floors={"venture-1": 94})
    roads.play("white venture-1").refuses("extra production")


def test_e17_the_large_space_may_be_used_while_the_small_one_is_free():
    assert Worked(0, "production", 3) in Table(seats=3).turn("white production-large").events


def test_e18_production_inputs_come_from_anything_earlier_but_not_from_itself():
    assert Table(cards=[31, 41]).turn("white production-small").goods.fp == 0
    privilege = Table({"coin": 1}, cards=[32, 31]).play("white production-small", "exchange 1")
    assert privilege.turn("privilege coins").goods == Goods(coin=3, mp=2)
    earlier = Table(cards=[31], hand=["L01"]).play("discard l01", "privilege coins")
    assert earlier.turn("white production-small", "exchange 1").goods.fp == 1


def test_e19_only_exchanges_and_extra_actions_can_be_declined():
    table = Table(excommunications=["X37"]).play("white council").refuses("skip").refuses("end")
    assert table.goods.coin == 1
    assert Table({"coin": 1}, cards=[31]).turn("white production-small", "skip").goods.fp == 0


def test_e20_leaders_act_before_or_after_an_action_and_never_within_one():
    floors = {"character-1": 57, "territory-1": 1}
    table = Table({"coin": 4, "fp": 3, "servant": 1}, round=2, hand=["L01"], floors=floors)
    table.play("servant").refuses("discard l01")
    table.play("white character-1").refuses("discard l01")
    assert table.play("skip").legal == ["end", "discard l01", "undo"]
    assert table.end_round().legal == ["support", "refuse"]


def test_e21_sforza_and_leonardo_get_servants_and_penalties_but_no_characters():
    sforza = Table({"servant": 1}, leaders=["L01"], cards=[53, 2, 3])
    assert sforza.play("activate l01", "extra harvest +1").goods == Goods(2, 1, servant=1)
    assert Table(leaders=["L08"], cards=[54]).refuses("activate l08").me.used == ()
    Table({"servant": 2}, leaders=["L01"], excommunications=["X15"]).refuses("activate l01")
    leonardo = Table({"servant": 2}, leaders=["L08"], excommunications=["X26"])
    assert leonardo.play("activate l08", "extra production +2").goods == Goods(coin=1, mp=2)


def test_e22_ariosto_enters_occupied_spaces_within_the_other_limits():
    placed = [(0, "white", "harvest-small"), (1, "white", "market-1"), (1, "black", "venture-1")]
    position = {"leaders": ["L02"], "placed": placed, "floors": {"venture-2": 78}}
    table = Table({"wood": 3, "servant": 1}, **position)
    table.refuses("black venture-1", "gone").refuses("black venture-2", "fee")
    table.refuses("black harvest-small", "coloured").refuses("black market-3", "closed")
    assert Worked(0, "harvest", 1) in table.turn("neutral harvest-small +1").events
    assert table.turn("black market-1").goods.coin == 5
    Table(excommunications=["X25"], **position).refuses("black market-1", "excommunication")


def test_e23_montefeltro_and_il_moro_stack_with_lucrezia():
    leaders, placed = ["L10", "L11", "L12"], [(0, "orange", "council")]
    table = Table(dice=(6, 1, 1), leaders=leaders, excommunications=["X17"], placed=placed)
    assert table.play("activate l12").legal == ["favour white", "favour black", "undo"]
    assert table.play("favour black").values == {"white": 6, "black": 7, "neutral": 0}
    assert table.state.dice == (6, 1, 1)
    assert table.end_round().values["black"] == 6
    Table(leaders=["L12"], placed=COLOURED_PLACED).refuses("activate l12")


def test_e24_lorenzo_copies_an_opponents_played_leader():
    Table({"vp": 35}, hand=["L13"], leaders=["L06"], rivals=[family(hand=["L05"])]).refuses(
        "play l13"
    )
    rival = family(leaders=["L18", "L04"], used=["L18"])
    table = Table({"vp": 35}, hand=["L13"], leaders=["L06"], rivals=[rival]).play("play l13")
    assert table.legal == ["copy l18", "copy l04"]
    assert table.play("copy l04").values["neutral"] == 3
    assert table.play("undo", "copy l18", "activate l13").refuses("activate l13").goods.vp == 39
    assert table.state.families[1] == rival


def test_e25_santa_rita_doubles_only_a_cards_printed_resources():
    def rita(goods=(), **position):
        return Table(goods, leaders=["L16"], **position)

    farm = rita(floors={"territory-3": 18}).turn("white territory-3")
    assert farm.goods == Goods(wood=1 + 2, vp=1)
    province = rita(floors={"territory-1": 21}).turn("white territory-1", "privilege coins")
    assert province.goods == Goods(stone=2, coin=2)
    extra = rita(
        {"coin": 4}, floors={"character-1": 57, "territory-1": 8}, excommunications=["X12"]
    )
    assert extra.turn("white character-1", "extra territory-1").goods == Goods(coin=5, mp=2)
    cardinal = rita({"coin": 4}, cards=[9], floors={"character-1": 69})
    assert cardinal.turn("white character-1", "extra harvest").goods == Goods(1, 1, 2, 1, fp=2)
    assert rita().turn("white market-1").goods.coin == 5


def test_e26_brunelleschi_waives_the_fee_but_not_the_colour_limit():
    floors = {"character-1": 56, "character-2": 49, "character-3": 53}
    table = Table({"coin": 9}, leaders=["L03"], floors=floors)
    assert table.turn("white character-1", "extra character-2").goods.coin == 9 - 3 - 2
    table.refuses("black character-3", "coloured")


def test_e27_late_turns_come_in_order_and_before_the_report():
    late = family(excommunications=["X27"])
    table = Table(round=5, excommunications=["X27"], hand=["L01"], rivals=[family(), late])
    assert table.end_round().state.turns == (1, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0, 2)
    assert "discard l01" in table.change(turns=(0, 2)).legal
    assert (table.turn("white council", "privilege coins").state.phase, table.mover) == (
        "actions",
        2,
    )


def test_e28_each_source_loses_one():
    def poor(goods=(), **position):
        return Table(goods, excommunications=["X12"], **position)

    assert poor().turn("white council", "privilege coins").goods.coin == 0 + 1
    assert poor(cards=[25, 27, 28]).turn("white production-small").goods.coin == 0 + 2
    assert poor(leaders=["L06"]).play("activate l06").goods.coin == 2
    poor({"coin": 3}, floors={"venture-3": 73}).refuses("white venture-3", "can't pay")
    assert poor({"coin": 4}, floors={"venture-3": 73}).turn("white venture-3").goods.coin == 0


def test_e29_wood_or_stone_is_chosen_source_by_source():
    table = Table(cards=[16, 2], excommunications=["X14"]).play("white harvest-small")
    assert table.legal == ["gain 1 stone 1 servant", "gain 1 wood 1 servant", "undo"]
    assert table.turn("gain 1 stone 1 servant", "gain 2 wood 1 coin").goods == Goods(2, 1, 1, 1)


def test_e30_only_a_player_who_cannot_place_may_pass():
    Table({"servant": 1}, placed=COLOURED_PLACED).refuses("pass")
    Table(cards=[53], placed=COLOURED_PLACED).refuses("pass")
    stuck = Table(dice=(1, 1, 1), excommunications=["X17"], hand=["L01"]).play("pass")
    assert len(stuck.me.members) == 4
    assert stuck.turn("discard l01", "privilege servants", "white market-1 +1").goods.coin == 5


def test_e31_x34_counts_faith_points_but_not_the_final_scoring():
    table = Table({"vp": 17, "fp": 3}, round=6, cards=[96], threats=("X11", "X21", "X34"))
    lines = tally(table.end_round().state, 0)
    assert (lines.track, lines.ventures, lines.excommunication) == (20, 10, -4)


@pytest.mark.parametrize(
    ("tile", "lines"), [("X31", (1, 0, 4)), ("X32", (1, 1, 0)), ("X33", (0, 1, 4))]
)
def test_e32_x31_to_x33_cancel_one_line(tile, lines):
    score = tally(Table({"vp": 9}, cards=[1, 2, 3, 49, 73], excommunications=[tile]).state, 0)
    assert (score.track, score.territories, score.characters, score.ventures) == (9, *lines)


@pytest.mark.parametrize(("tile", "loss"), [("X35", -8), ("X36", -6), ("X37", -10)])
def test_e33_x35_to_x37_leave_the_prizes_standing(tile, loss):
    score = tally(Table((1, 2, 3, 4, 8), cards=[50, 43, 76], excommunications=[tile]).state, 0)
    assert (score.military, score.resources, score.excommunication) == (5, 2, loss)
