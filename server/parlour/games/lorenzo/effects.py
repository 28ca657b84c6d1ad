"""All that a card, leader, space or tile can do, as data.

An instant effect is one case in `interpreter.py`, a lasting one is one case in `modifiers.py`.
"""

from typing import Literal

from msgspec import Struct

from parlour.games.lorenzo.goods import NOTHING, Goods, Unit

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


class Gain(Struct, frozen=True, tag="gain"):
    goods: Goods


class GainPer(Struct, frozen=True, tag="gain_per"):
    goods: Goods
    every: int
    of: Countable


class Privileges(Struct, frozen=True, tag="privileges"):
    """That many council privileges, all different."""

    count: int
    taken: tuple[Privilege, ...] = ()


class Trade(Struct, frozen=True):
    pay: Goods
    get: Gain | Privileges


class Exchange(Struct, frozen=True, tag="exchange"):
    """At most one of the trades."""

    trades: tuple[Trade, ...]


class Buy(Struct, frozen=True, tag="buy"):
    """Pay for a card that has just left its floor, and own it."""

    card: int
    discount: Goods


class ExtraCard(Struct, frozen=True, tag="extra_card"):
    kind: Kind | None
    """None for any tower."""
    value: int
    discount: Goods = NOTHING


class ExtraWork(Struct, frozen=True, tag="extra_work"):
    area: Area
    value: int
    characters_help: bool = True


class Favour(Struct, frozen=True, tag="favour"):
    """One unplaced coloured member counts this in place of its die, for the round."""

    value: int


class Copy(Struct, frozen=True, tag="copy"):
    """Become a copy of a leader that an opponent has played."""


Instant = Gain | GainPer | Privileges | Exchange | Buy | ExtraCard | ExtraWork | Favour | Copy


class Boost(Struct, frozen=True, tag="boost"):
    """Changes the value of a kind of action, or of some members."""

    target: Kind | Area | Literal["coloured", "neutral"]
    amount: int


class FixDice(Struct, frozen=True, tag="fix_dice"):
    value: int


class Discount(Struct, frozen=True, tag="discount"):
    kind: Kind | None
    options: tuple[Goods, ...]


class GainLess(Struct, frozen=True, tag="gain_less"):
    options: tuple[Goods, ...]


class ServantRate(Struct, frozen=True, tag="servant_rate"):
    servants: int
    """For each +1 of value."""


class SupportBonus(Struct, frozen=True, tag="support_bonus"):
    vp: int


class Rule(Struct, frozen=True, tag="rule"):
    """Switches one named rule on."""

    name: RuleName


class FinalPoints(Struct, frozen=True, tag="final_points"):
    vp: int


class NoFinalPoints(Struct, frozen=True, tag="no_final_points"):
    kind: Kind


class FinalLoss(Struct, frozen=True, tag="final_loss"):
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
