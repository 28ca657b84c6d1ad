"""The one way in which cards, leaders and excommunications change the rules for their owner."""

from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from typing import assert_never

from parlour.games.lorenzo import effects
from parlour.games.lorenzo.box.card import Card, Cost
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS
from parlour.games.lorenzo.box.tiles import EXCOMMUNICATIONS
from parlour.games.lorenzo.goods import Goods, reduced
from parlour.games.lorenzo.state import MEMBERS, Family, Member


@dataclass
class Modifiers:
    """The sum of a family's lasting effects. It is cached and shared, so only read it."""

    boosts: Counter[str] = field(default_factory=Counter)
    fixed_dice: int | None = None
    discounts: list[effects.Discount] = field(default_factory=list)
    shortfalls: list[tuple[Goods, ...]] = field(default_factory=list)
    servant_rate: int = 1
    support_bonus: int = 0
    rules: set[effects.RuleName] = field(default_factory=set)
    final_points: int = 0
    unscored: set[effects.Kind] = field(default_factory=set)
    final_losses: list[effects.FinalLoss] = field(default_factory=list)

    def include(self, effect: effects.Lasting) -> None:
        match effect:
            case effects.Boost():
                self.boosts[effect.target] += effect.amount
            case effects.FixDice():
                self.fixed_dice = effect.value
            case effects.Discount():
                self.discounts.append(effect)
            case effects.GainLess():
                self.shortfalls.append(effect.options)
            case effects.ServantRate():
                self.servant_rate = effect.servants
            case effects.SupportBonus():
                self.support_bonus += effect.vp
            case effects.Rule():
                self.rules.add(effect.name)
            case effects.FinalPoints():
                self.final_points += effect.vp
            case effects.NoFinalPoints():
                self.unscored.add(effect.kind)
            case effects.FinalLoss():
                self.final_losses.append(effect)
            case _:
                assert_never(effect)

    def gains(self, printed: Goods) -> list[Goods]:
        """What one source may give. The player picks, if there are several."""
        return reduced(printed, self.shortfalls)

    def costs(self, card: Card, discount: Goods) -> tuple[Cost, ...]:
        """Every way to pay for a card, with an extra action's `discount` taken off first."""
        reductions = [each.options for each in self.discounts if each.kind in (None, card.kind)]
        if discount:
            reductions.insert(0, (discount,))
        if not reductions:
            return card.costs
        return tuple(
            Cost(pay, cost.hold) for cost in card.costs for pay in reduced(cost.pay, reductions)
        )


def modifiers(family: Family, *, with_cards: bool = True) -> Modifiers:
    leaders = (*family.leaders, family.copy[1]) if family.copy else family.leaders
    return _summed(family.cards if with_cards else (), leaders, family.excommunications)


@lru_cache(maxsize=2048)
def _summed(cards: tuple[int, ...], leaders: tuple[str, ...], tiles: tuple[str, ...]) -> Modifiers:
    total = Modifiers()
    for effect in (
        *(effect for card in cards for effect in CARDS[card].lasting),
        *(effect for leader in leaders for effect in LEADERS[leader].lasting),
        *(EXCOMMUNICATIONS[tile].effect for tile in tiles),
    ):
        total.include(effect)
    return total


def member_values(family: Family, dice: tuple[int, ...]) -> dict[Member, int]:
    """What each unplaced member is worth."""
    lasting = modifiers(family)
    faces = {member: lasting.fixed_dice or die for member, die in zip(MEMBERS, dice, strict=False)}
    if family.favoured:
        faces[family.favoured[0]] = family.favoured[1]
    coloured, neutral = lasting.boosts["coloured"], lasting.boosts["neutral"]
    return {
        member: faces[member] + coloured if member in faces else neutral
        for member in family.members
    }
