"""All that a card, leader, space or tile can do, as data.

An instant effect is one case in `interpreter.py`, a lasting one is one case in `modifiers.py`.
"""

from typing import Literal

from parlour.games.lorenzo.goods import NOTHING, Goods, Unit
from parlour.games.states import Strict

Kind = Literal["territory", "character", "building", "venture"]
Area = Literal["harvest", "production"]
Privilege = Literal["materials", "servants", "coins", "military", "faith"]
Countable = Unit | Kind | Literal["resources", "building_materials"]
RuleName = Literal[
    "no_floor_bonus",
    "enter_occupied",
    "no_tower_fee",
    "no_territory_requirement",
    "double_immediate",
    "no_market",
    "skip_first_turn",
]

KINDS: tuple[Kind, ...] = ("territory", "character", "building", "venture")
"""In the order of the towers."""


class Gain(Strict, frozen=True, tag="gain"):
    goods: Goods


class GainPer(Strict, frozen=True, tag="gain_per"):
    goods: Goods
    every: int
    of: Countable


class Privileges(Strict, frozen=True, tag="privileges"):
    """That many council privileges, all different."""

    count: int
    taken: tuple[Privilege, ...] = ()


class Trade(Strict, frozen=True):
    pay: Goods
    get: Gain | Privileges


class Exchange(Strict, frozen=True, tag="exchange"):
    """At most one of the trades."""

    trades: tuple[Trade, ...]


class Buy(Strict, frozen=True, tag="buy"):
    """Pay for a card that has just left its floor, and own it."""

    card: int
    discount: Goods


class ExtraCard(Strict, frozen=True, tag="extra_card"):
    kind: Kind | None
    """None for any tower."""
    value: int
    discount: Goods = NOTHING


class ExtraWork(Strict, frozen=True, tag="extra_work"):
    area: Area
    value: int
    characters_help: bool = True


class Favour(Strict, frozen=True, tag="favour"):
    """One unplaced coloured member counts this in place of its die, for the round."""

    value: int


class Copy(Strict, frozen=True, tag="copy"):
    """Become a copy of a leader that an opponent has played."""


Instant = Gain | GainPer | Privileges | Exchange | Buy | ExtraCard | ExtraWork | Favour | Copy


class Boost(Strict, frozen=True, tag="boost"):
    """Changes the value of a kind of action, or of some members."""

    target: Kind | Area | Literal["coloured", "neutral"]
    amount: int


class FixDice(Strict, frozen=True, tag="fix_dice"):
    value: int


class Discount(Strict, frozen=True, tag="discount"):
    kind: Kind | None
    options: tuple[Goods, ...]


class GainLess(Strict, frozen=True, tag="gain_less"):
    options: tuple[Goods, ...]


class ServantRate(Strict, frozen=True, tag="servant_rate"):
    servants: int
    """For each +1 of value."""


class SupportBonus(Strict, frozen=True, tag="support_bonus"):
    vp: int


class Rule(Strict, frozen=True, tag="rule"):
    """Switches one named rule on."""

    name: RuleName


class FinalPoints(Strict, frozen=True, tag="final_points"):
    vp: int


class NoFinalPoints(Strict, frozen=True, tag="no_final_points"):
    kind: Kind


class FinalLoss(Strict, frozen=True, tag="final_loss"):
    """One victory point for every so many."""

    every: int
    of: Countable


Lasting = (
    Boost
    | FixDice
    | Discount
    | GainLess
    | ServantRate
    | SupportBonus
    | Rule
    | FinalPoints
    | NoFinalPoints
    | FinalLoss
)

Effect = Instant | Lasting


def gain(**amounts: int) -> Gain:
    return Gain(Goods(**amounts))
