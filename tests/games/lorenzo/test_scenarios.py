"""The worked examples. Rows of goods are wood, stone, coin, servant, mp, fp and vp."""

from msgspec.structs import astuple

from parlour.games.lorenzo.rounds import turns_of_round
from parlour.games.lorenzo.state import Placement
from tests.support.lorenzo import GAME, Table, family
from tests.support.rules import start


def test_s01_starting_stock_the_market_and_the_neutral_member():
    opening = start(GAME, seats=3)
    stock = astuple(opening.families[opening.order[1]].goods)
    table = Table(stock, seats=3, dice=(3, 5, 1)).holds(2, 2, 6, 3, 0, 0, 0)
    table.refuses("white market-3", "closed").refuses("neutral market-1", "servants")
    table.turn("neutral market-1 +1", leaves=(2, 2, 11, 2, 0, 0, 0))
    table.refuses("white market-1", "taken")
    table.turn("white market-2", leaves=(2, 2, 11, 7, 0, 0, 0))


def test_s02_servants_and_a_floor_bonus():
    table = Table((2, 2, 5, 3), dice=(4, 2, 6), floors={"territory-3": 5})
    table.refuses("white territory-3", r"white territory-3 \+1")
    table.turn("white territory-3 +1", leaves=(4, 2, 5, 2, 0, 0, 0))


def test_s03_the_tower_fee():
    placed = [(1, "black", "building-1"), (2, "orange", "building-3")]
    table = Table((2, 2, 7, 3), seats=4, dice=(3, 2, 6), floors={"building-2": 29}, placed=placed)
    table.turn("white building-2", leaves=(0, 2, 3, 3, 0, 0, 3))


def test_s04_one_colour_per_tower():
    floors, placed = {"character-2": 49}, [(0, "white", "character-1")]
    table = Table((2, 2, 7, 3), dice=(1, 5, 2), cards=[53], floors=floors, placed=placed)
    table.refuses("black character-2", "coloured")
    table.turn("neutral character-2 +3", leaves=(2, 2, 2, 0, 3, 0, 0))


def test_s05_the_floor_bonus_pays_for_the_card():
    table = Table((2, 2, 2, 3), dice=(2, 6, 3), floors={"venture-4": 73})
    table.turn("black venture-4 +1", leaves=(2, 2, 0, 2, 5, 0, 0))


def test_s06_the_floor_bonus_does_not_pay_the_fee():
    placed = [(1, "white", "venture-1")]
    table = Table((3, 0, 2, 1), round=2, dice=(2, 3, 6), floors={"venture-4": 78}, placed=placed)
    table.refuses("orange venture-4 +1", "fee")
    table.turn("white council", "privilege coins", leaves=(3, 0, 5, 1, 0, 0, 0))
    table.turn("orange venture-4 +1", leaves=(0, 0, 4, 4, 0, 0, 0))


def test_s07_military_points_for_a_third_territory():
    table = Table((1, 1, 3, 0, 2), seats=3, dice=(2, 4, 5), cards=[1, 2], floors={"territory-1": 4})
    table.refuses("black territory-1", "military")
    table.turn("white council", "privilege military", leaves=(1, 1, 4, 0, 4, 0, 0))
    table.turn("black territory-1", leaves=(1, 3, 4, 0, 4, 0, 0))


def test_s08_ventures_paid_in_military_points():
    table = Table((1, 0, 2, 0, 4), dice=(3, 4, 1), floors={"venture-1": 79, "venture-2": 80})
    table.refuses("orange venture-1", "can't pay")
    table.play("white venture-2").refuses("pay 1 wood 1 stone 2 coin")
    table.holds(1, 0, 2, 0, 2, 3, 0)


def test_s09_six_cards_of_a_type():
    ventures, floors = [73, 74, 75, 81, 82, 86], {"venture-1": 92, "building-1": 48}
    table = Table((6, 6, 12, 2, 0, 0, 10), round=5, dice=(3, 4, 1), cards=ventures, floors=floors)
    table.refuses("white venture-1", "6 cards")
    table.turn("white building-1", leaves=(2, 2, 12, 2, 0, 3, 17))


def test_s10_different_privileges():
    table = Table((2, 2, 5, 3), seats=4, dice=(1, 1, 2))
    table.play("white market-4", "privilege faith").refuses("privilege faith")
    table.turn("privilege materials", leaves=(3, 3, 5, 3, 0, 1, 0))
    table.turn("black council", "privilege faith", leaves=(3, 3, 6, 3, 0, 2, 0))
    table.turn("orange council", "privilege faith", leaves=(3, 3, 7, 3, 0, 3, 0))


def test_s11_a_harvest():
    table = Table((0, 0, 1, 1, 7), round=3, dice=(4, 2, 1), tile="B1", cards=[1, 2, 4, 5])
    table.refuses("black harvest-large +1", "closed")
    table.turn("white harvest-small", leaves=(2, 3, 2, 1, 8, 0, 0))


def test_s12_the_large_harvest_space():
    placed = [(1, "orange", "harvest-small")]
    table = Table((0, 0, 0, 4), seats=4, dice=(3, 6, 5), cards=[3, 4], placed=placed)
    table.refuses("white harvest-large")
    table.turn("black harvest-large", leaves=(1, 1, 1, 6, 0, 0, 0))
    table.refuses("orange harvest-large", "coloured")
    table.turn("neutral harvest-large +4", leaves=(2, 2, 1, 3, 0, 0, 0))


def test_s13_production_inputs_must_be_there_first():
    table = Table((2, 0, 0, 1), round=3, dice=(5, 2, 1), tile="B3", cards=[25, 29, 31])
    table.play("white production-small", "exchange 2").refuses("exchange 1")
    table.holds(0, 0, 10, 2, 0, 0, 0)


def test_s14_a_character_boost_and_discount():
    table = Table((1, 2), dice=(3, 1, 1), cards=[50], floors={"building-3": 25})
    table.play("white building-3").refuses("pay 3 stone").holds(0, 0, 0, 0, 1, 0, 5)


def test_s15_the_preacher():
    table = Table((2, 2, 5, 3), dice=(5, 6, 2), floors={"character-3": 55, "territory-4": 2})
    table.turn("white character-3", leaves=(2, 3, 3, 3, 0, 4, 0))
    table.turn("black territory-4 +1", leaves=(3, 3, 3, 2, 0, 4, 0))


def test_s16_an_extra_card_from_the_same_tower():
    floors = {"character-1": 56, "character-2": 52, "territory-3": 8}
    table = Table((2, 2, 8, 3), dice=(1, 2, 2), floors=floors)
    table.play("white character-1").refuses("extra territory-3")
    table.turn("extra character-2", "privilege servants", leaves=(2, 2, 0, 5, 0, 1, 0))


def test_s17_an_extra_harvest_with_a_boost():
    table = Table(
        (0, 0, 4, 0, 3, 0, 20),
        dice=(1, 3, 3),
        tile="B4",
        cards=[53, 6, 9, 16],
        floors={"character-1": 69},
        placed=[(0, "black", "harvest-small")],
    )
    table.turn("white character-1", "extra harvest", leaves=(3, 3, 4, 0, 3, 3, 20))


def test_s18_points_per_card_and_per_military_point():
    floors = {"character-1": 67, "character-2": 71}
    table = Table((0, 0, 15, 3, 9, 0, 10), dice=(1, 3, 3), cards=[49, 53], floors=floors)
    table.turn("white character-1", leaves=(0, 0, 8, 3, 9, 0, 16))
    table.turn("neutral character-2 +3", leaves=(0, 0, 0, 0, 9, 0, 20))


def test_s19_leader_actions():
    table = Table((1, 9, 2, 1), dice=(1, 3, 3), hand=["L06", "L05", "L16"])
    table.refuses("play l06", "requirement")
    table.play("discard l05", "privilege materials").holds(2, 10, 2, 1, 0, 0, 0)
    table.play("play l06").holds(2, 10, 2, 1, 0, 0, 0)
    table.play("activate l06").holds(2, 10, 5, 1, 0, 0, 0)
    table.refuses("activate l06", "already").refuses("discard l06", "not in your hand")
    table.refuses("end", "must place")


def test_s20_leaders_that_change_member_values():
    table = Table(
        (0, 0, 3, 0, 7),
        dice=(1, 6, 2),
        cards=[1, 2, 31, 32, 49, 53, 73, 74],
        leaders=["L04", "L10"],
        floors={"venture-2": 84, "character-3": 61, "character-4": 62, "territory-4": 9},
    )
    table.turn("neutral venture-2", "privilege coins", leaves=(0, 0, 10, 0, 4, 0, 0))
    table.refuses("black character-4", "servants")
    table.turn("white territory-4", leaves=(2, 0, 11, 0, 4, 0, 0))
    table.turn("orange character-3", leaves=(2, 1, 7, 0, 4, 0, 0))


def test_s21_one_coin_less_from_each_source():
    table = Table({"mp": 3}, dice=(3, 2, 1), tile="B4", cards=[1, 3, 9], excommunications=["X12"])
    table.turn("white harvest-small", leaves=(1, 1, 1, 1, 3, 0, 0))
    table.turn("black market-1", leaves=(1, 1, 5, 1, 3, 0, 0))
    table.turn("orange council", "privilege coins", leaves=(1, 1, 6, 1, 3, 0, 0))


def test_s22_weaker_members_and_dearer_servants():
    tiles = ["X17", "X26"]
    table = Table((0, 0, 0, 5), dice=(5, 1, 3), excommunications=tiles, floors={"territory-3": 17})
    table.refuses("black council").refuses("white territory-3 +1")
    table.turn("white territory-3 +2", leaves=(1, 0, 1, 4, 0, 0, 0))


def test_s23_no_legal_placement():
    placed = [(0, "white", "market-1"), (0, "black", "council"), (0, "orange", "council")]
    table = Table((2, 2, 9), dice=(2, 3, 4), hand=["L05"], placed=placed)
    assert table.refuses("neutral market-2").legal == ["pass", "discard l05"]
    table.play("discard l05", "privilege servants").holds(2, 2, 9, 2, 0, 0, 0)
    table.refuses("pass", "must place")
    table.turn("neutral market-2 +1", leaves=(2, 2, 9, 6, 0, 0, 0))


def test_s24_the_first_vatican_report():
    sisto = family({"fp": 7, "vp": 1}, leaders=["L14"])
    rivals = [family({"fp": 3}), family({"fp": 4, "vp": 6}), sisto]
    table = Table({"fp": 2, "vp": 4}, round=2, rivals=rivals).end_round()
    table.play("support", "refuse", "support")
    after = [(f.goods.fp, f.goods.vp, f.excommunications) for f in table.state.families]
    assert after == [(2, 4, ("X11",)), (0, 3, ()), (4, 6, ("X11",)), (0, 15, ())]


def test_s25_turn_order():
    table = Table(seats=4)
    for arrivals, order in [
        ([(2, "neutral"), (2, "white"), (1, "black")], (2, 1, 0, 3)),
        ([(3, "orange")], (3, 2, 1, 0)),
        ([], (3, 2, 1, 0)),
    ]:
        table.change(placements=tuple(Placement(*each, "council") for each in arrivals))
        assert table.end_round().state.order == order


def test_s26_the_skipped_first_turn():
    table = Table(seats=3, round=5, excommunications=["X27"])
    assert turns_of_round(table.state) == (1, 2, 0, 1, 2, 0, 1, 2, 0, 1, 2, 0)


def test_s27_final_scoring():
    b = family((1, 0, 1, 2, 5, 0, 58), cards=[3, 50, 25, 33, 44, 74], excommunications=["X36"])
    c = family((4, 4, 4, 3, 5, 0, 35), cards=[4, 5, 10, 51, 52, 55, 60, 63, 67, 77, 87])
    table = Table(
        (2, 3, 9, 4, 12, 0, 41), cards=[1, 2, 9, 13, 49, 53, 61, 73, 82, 29], rivals=[b, c]
    )
    table.change(phase="over", turns=())
    assert [astuple(tally) for tally in GAME.view(table.state, None).final.tallies] == [
        (41, 4, 6, 10, 5, 3, 0, 69),
        (58, 0, 1, 5, 2, 0, -13, 53),
        (35, 1, 21, 10, 2, 3, 0, 72),
    ]
    assert astuple(GAME.outcome(table.state)) == ((2,), (69, 53, 72))
