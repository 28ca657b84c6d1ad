"""Every card, leader and tile: its figures against the reference, and what it does in play."""

import re
from collections import Counter

import pytest
from msgspec import json
from msgspec.structs import asdict, replace

from parlour.games.lorenzo import effects as e
from parlour.games.lorenzo.box.board import PRIVILEGES
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.box.tiles import BONUS_TILES, EXCOMMUNICATIONS
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.scoring import tally
from tests.support.lorenzo import GAME, Table, family
from tests.support.shared import ROOT, shared_file

RICH = Goods(20, 20, 20, 20, 20, 1, 0)
COUNTED = {"territory": [8], "character": [63, 64], "building": [48], "venture": [73, 74, 75]}
"""Cards that change no rule, for others to count."""


def of_kind(kind):
    return [card for card in CARDS.values() if card.kind == kind]


def terms(amounts):
    amounts = asdict(amounts) if isinstance(amounts, Goods) else amounts
    return " + ".join(f"{amount} {unit}" for unit, amount in amounts.items() if amount) or "-"


def either(options):
    return " OR ".join(map(terms, options))


SPELLINGS = {
    e.Gain: lambda x: terms(x.goods),
    e.Privileges: lambda x: f"{x.count} privilege",
    e.GainPer: lambda x: f"per({terms(x.goods)}, {x.every} {x.of})",
    e.Exchange: lambda x: " OR ".join(f"{terms(t.pay)} -> {cell([t.get])}" for t in x.trades),
    e.ExtraCard: lambda x: f"take({x.kind or 'any'}, {x.value}, {terms(x.discount)})",
    e.ExtraWork: lambda x: f"{x.area}({x.value})",
    e.Favour: lambda x: f"member_set(one_coloured, {x.value})",
    e.Copy: lambda x: "copy_leader",
    e.Boost: lambda x: f"boost({x.target}, {x.amount})",
    e.FixDice: lambda x: f"member_set(coloured, {x.value})",
    e.Discount: lambda x: f"discount({x.kind or 'any'}, {either(x.options)})",
    e.GainLess: lambda x: f"gain_less({either(x.options)})",
    e.ServantRate: lambda x: f"servants_per_point({x.servants})",
    e.SupportBonus: lambda x: f"support_bonus({x.vp} vp)",
    e.Rule: lambda x: x.name,
    e.FinalPoints: lambda x: str(x.vp),
    e.NoFinalPoints: lambda x: f"no_final_vp({x.kind})",
    e.FinalLoss: lambda x: f"lose_vp({x.every}, {x.of.replace('materials', 'wood_stone')})",
}


def cell(effects):
    """In the reference's own grammar."""
    text = "; ".join(SPELLINGS[type(effect)](effect) for effect in effects) or "-"
    text = re.sub(r"boost(?=\((coloured|neutral))", "member_add", text)
    return re.sub(r"; (\d privilege)", r" + \1", text)


def card_row(card):
    price = next((terms(cost.pay) for cost in card.costs if not cost.hold), "-")
    head = [card.name, card.kind, str(card.period), price]
    if card.kind == "venture":
        military = [[str(cost.hold.mp), str(cost.pay.mp)] for cost in card.costs if cost.hold]
        return [*head, *(military or [["-", "-"]])[0], cell(card.immediate), cell(card.lasting)]
    lower = [str(card.die), cell(card.work)] if card.die else [cell(card.lasting)]
    return [*head, cell(card.immediate), *lower]


def leader_row(leader):
    kind = "round" if leader.each_round else "permanent" if leader.lasting else "copy"
    ability = cell([*leader.immediate, *leader.each_round, *leader.lasting])
    return [leader.name, either(leader.needs), kind, ability]


def test_every_figure_is_as_the_reference_has_it():
    ours = {str(card.id): card_row(card) for card in CARDS.values()}
    ours |= {leader.id: leader_row(leader) for leader in LEADERS.values()}
    ours |= {tile.id: [str(tile.period), cell([tile.effect])] for tile in EXCOMMUNICATIONS.values()}
    ours |= {t.id: [cell([t.harvest]), cell([t.production])] for t in BONUS_TILES.values()}
    text = shared_file("lorenzo/cards.md").read_text()
    reference = {}
    for id, row in re.findall(r"^\| ([LXB]?\d+) \| (.*) \|$", text, re.MULTILINE):
        cells = row.split(" | ")
        reference[id] = cells[:-1] if id[0] in "LX" else cells[1:] if id[0] == "B" else cells
    assert ours == reference


def test_the_totals_of_the_box():
    def total(kind):
        return sum((cost.pay for card in of_kind(kind) for cost in card.costs), Goods())

    assert list(Counter((card.kind, card.period) for card in CARDS.values()).values()) == [8] * 12
    assert sum(card.die for card in of_kind("territory")) == 84
    assert sum(card.die for card in of_kind("building")) == 84
    assert total("building") == Goods(43, 43, 20, 3)
    assert total("character") == Goods(coin=101)
    assert total("venture") == Goods(27, 27, 40, 5, mp=37)
    assert (len(LEADERS), len(EXCOMMUNICATIONS), len(BONUS_TILES)) == (20, 21, 5)


def answer_all(table):
    """Take the first way of every choice. Returns what the privileges among them give."""
    gained = Goods()
    while table.state.agenda:
        move = table.legal[0]
        gained += PRIVILEGES.get(move.removeprefix("privilege "), Goods())
        table.play(move)
    return gained


def printed(effects, owner):
    """What some effects give, with the first trade of an exchange, but for privileges."""
    total = Goods()
    for effect in effects:
        if isinstance(effect, e.Gain):
            total += effect.goods
        elif isinstance(effect, e.GainPer):
            total += effect.goods * (owner.count(effect.of) // effect.every)
        elif isinstance(effect, e.Exchange):
            total += printed([effect.trades[0].get], owner) - effect.trades[0].pay
    return total


@pytest.mark.parametrize("card", CARDS.values(), ids=lambda card: card.name)
def test_a_card_costs_and_gives_what_it_says(card):
    owned = [each for cards in COUNTED.values() for each in cards]
    others = {f"{kind}-2": of_kind(kind)[1].id for kind in e.KINDS}
    table = Table(asdict(RICH), cards=owned, floors={**others, f"{card.kind}-1": card.id})
    table.play(f"white {card.kind}-1")
    if len(card.costs) > 1:
        table.play(f"pay {card.costs[0].pay}")
    privileges, extras = Goods(), []
    for task in table.state.agenda:
        if isinstance(task.effect, e.Privileges):
            for name in list(PRIVILEGES)[: task.effect.count]:
                privileges += PRIVILEGES[name]
                table.play(f"privilege {name}")
        else:
            extras.append(task.effect)
    assert table.goods == RICH - card.costs[0].pay + printed(card.immediate, table.me) + privileges
    assert extras == [x for x in card.immediate if isinstance(x, e.ExtraCard | e.ExtraWork)]
    if extras:
        assert table.legal[0].startswith("extra")
    answer_all(table)
    assert table.turn().me.cards[len(owned)] == card.id


@pytest.mark.parametrize("card", [c for c in CARDS.values() if c.die], ids=lambda card: card.name)
def test_a_card_works_at_its_value_and_not_below(card):
    area = "harvest" if card.kind == "territory" else "production"
    tile = getattr(BONUS_TILES["B2"], area).goods
    owned = [each for kind in e.KINDS if kind != card.kind for each in COUNTED[kind]]
    table = Table(asdict(RICH), dice=(card.die, card.die - 1, 1), cards=[*owned, card.id])
    if card.die > 1:
        assert table.play(f"black {area}-small").goods == RICH + tile
        table.play("undo")
    privileges = answer_all(table.play(f"white {area}-small"))
    assert table.goods == RICH + tile + printed(card.work, table.me) + privileges != RICH + tile


@pytest.mark.parametrize(
    ("holding", "space", "boost"),
    [
        *[(49, "territory-1", 2), (50, "building-1", 2), (51, "character-1", 2)],
        *[(52, "venture-1", 2), (53, "harvest-small", 2), (54, "production-small", 2)],
        *[(61, "harvest-small", 3), (62, "production-small", 3), ("X15", "harvest-small", -3)],
        *[("X16", "production-small", -3), ("X21", "territory-1", -4), ("X22", "building-1", -4)],
        *[("X23", "character-1", -4), ("X24", "venture-1", -4)],
    ],
)
def test_a_boost_changes_one_kind_of_action(holding, space, boost):
    floors = {f"{kind}-1": of_kind(kind)[0].id for kind in e.KINDS}
    own = {"cards" if isinstance(holding, int) else "excommunications": [holding]}
    table = Table(asdict(RICH), floors=floors, **own)
    spaces = GAME.view(table.state, 0).reach.spaces
    assert {access.space: access.boost for access in spaces if access.boost} == {space: boost}
    assert f"neutral {space}" + (f" +{1 - boost}" if boost < 0 else "") in table.legal


@pytest.mark.parametrize("leader", LEADERS.values(), ids=lambda leader: leader.name)
def test_a_leader_is_played_for_nothing_once_its_requirement_is_met(leader):
    def holding(needs):
        cards = [card.id for kind in e.KINDS for card in of_kind(kind)[: needs.get(kind, 0)]]
        goods = {unit: amount for unit, amount in needs.items() if unit not in e.KINDS}
        return Table(goods, cards=cards, hand=[leader.id], rivals=[family(leaders=["L05"])])

    move = f"play {leader.id.lower()}"
    for needs in leader.needs:
        for thing in needs:
            holding({**needs, thing: needs[thing] - 1}).refuses(move)
        table = holding(needs)
        assert table.goods == table.play(move).goods
        assert (table.me.hand, table.me.leaders) == ((), (leader.id,))


@pytest.mark.parametrize("leader", ["L05", "L06", "L07", "L09", "L17", "L18", "L19"])
def test_a_leader_gives_its_goods_once_in_each_round(leader):
    move = f"activate {leader.lower()}"
    table = Table(leaders=[leader]).play(move)
    privileges = answer_all(table)
    assert table.goods == printed(LEADERS[leader].each_round, table.me) + privileges != Goods()
    assert move in table.refuses(move).end_round().legal


@pytest.mark.parametrize(("owned", "military"), [(2, 3), (3, 7), (4, 12), (5, 18)])
def test_territories_need_military_points_unless_one_has_cesare_borgia(owned, military):
    position = {"cards": range(1, owned + 1), "floors": {"territory-1": 9}}
    Table({"mp": military - 1}, **position).refuses("white territory-1", "military")
    assert 9 in Table({"mp": military}, **position).turn("white territory-1").me.cards
    assert 9 in Table(leaders=["L15"], **position).turn("white territory-1").me.cards


@pytest.mark.parametrize(
    ("tile", "space", "gained"),
    [("X11", "market-3", Goods(mp=2, coin=2)), ("X13", "market-2", Goods(servant=4))],
)
def test_an_excommunication_takes_one_from_a_gain(tile, space, gained):
    assert Table(seats=4, excommunications=[tile]).turn(f"white {space}").goods == gained


@pytest.mark.parametrize("tile", BONUS_TILES.values(), ids=lambda tile: tile.id)
def test_a_bonus_tile_yields_without_any_cards(tile):
    table = Table(tile=tile.id).turn("white harvest-small")
    assert table.goods == tile.harvest.goods
    assert table.turn("black production-small").goods == tile.harvest.goods + tile.production.goods


@pytest.mark.parametrize("card", of_kind("venture"), ids=lambda card: card.name)
def test_a_venture_scores_at_the_end(card):
    state = Table(cards=[card.id]).state
    assert tally(replace(state, phase="over"), 0).ventures == card.lasting[0].vp > 0


def test_the_clients_catalogue_is_current():
    committed = json.decode((ROOT / "client_js/src/games/lorenzo/catalogue.json").read_bytes())
    assert committed == json.decode(json.encode(GAME.catalogue)), (
        "run: .venv/bin/python tools/wire_types.py --catalogues"
    )
