"""What effects are worth, in victory points. The figures are estimates, tried in self-play."""

from functools import cache
from typing import assert_never

from msgspec.structs import astuple

from parlour.games.lorenzo import effects
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.goods import Goods

PRICES = (0.52, 0.52, 0.87, 0.89, 0.9, 2.8, 1.0)
"""Of each unit of Goods, in mid-game."""
PRIVILEGE = 1.6
BOOSTS = {"coloured": 0.9, "neutral": 0.5, "harvest": 0.35, "production": 0.25}
HARVESTS_A_ROUND = 0.89
PRODUCTIONS_A_ROUND = 0.3
TOWER_BOOST = 0.22
RULES: dict[effects.RuleName, float] = {
    "no_floor_bonus": -0.6,
    "enter_occupied": 0.5,
    "no_tower_fee": 1.8,
    "no_territory_requirement": 0.8,
    "double_immediate": 1.5,
    "no_market": -1.0,
    "skip_first_turn": -1.5,
}


def price(goods: Goods) -> float:
    return sum(amount * each for amount, each in zip(astuple(goods), PRICES, strict=True))


def once(effect: effects.Instant) -> float:
    match effect:
        case effects.Gain():
            return price(effect.goods)
        case effects.GainPer():
            return 3 * price(effect.goods)
        case effects.Privileges():
            return PRIVILEGE * effect.count
        case effects.Exchange():
            return 0.8 * max(once(trade.get) - price(trade.pay) for trade in effect.trades)
        case _:
            return 2.0


def each_round(effect: effects.Lasting) -> float:
    match effect:
        case effects.Boost():
            return effect.amount * BOOSTS.get(effect.target, TOWER_BOOST)
        case effects.FixDice():
            return 1.5
        case effects.Discount():
            return price(effect.options[0]) * (0.7 if effect.kind else 1.5)
        case effects.GainLess():
            return -1.8 * price(effect.options[0])
        case effects.ServantRate():
            return -1.5
        case effects.SupportBonus():
            return effect.vp / 2
        case effects.Rule():
            return RULES[effect.name]
        case effects.FinalPoints() | effects.NoFinalPoints() | effects.FinalLoss():
            return 0  # The tally counts these.
        case _:
            assert_never(effect)


@cache
def leader_worth(leader: str) -> float:
    """For each round in play."""
    card = LEADERS[leader]
    return sum(map(once, (*card.immediate, *card.each_round))) + sum(map(each_round, card.lasting))


@cache
def card_worth(number: int) -> float:
    """For each round that it is owned, given how often a card of its die gets to work."""
    card = CARDS[number]
    often = HARVESTS_A_ROUND if card.kind == "territory" else PRODUCTIONS_A_ROUND
    often *= 1.05 - 0.06 * card.die
    return often * sum(map(once, card.work)) + sum(map(each_round, card.lasting))
