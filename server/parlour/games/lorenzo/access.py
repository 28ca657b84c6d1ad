"""Which spaces the mover can use, at what price, and why not the others."""

from typing import Literal

from msgspec import Struct

from parlour.games.lorenzo.box import board
from parlour.games.lorenzo.box.board import FLOOR_INDEX, FLOORS, SPACES, TOWN, Space
from parlour.games.lorenzo.box.card import Cost
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.effects import KINDS, ExtraCard, ExtraWork, Gain, Instant
from parlour.games.lorenzo.goods import NOTHING, Goods
from parlour.games.lorenzo.modifiers import Modifiers, member_values, modifiers
from parlour.games.lorenzo.state import NO_CARD, Member, State

Actor = Member | Literal["extra"]
Extra = ExtraCard | ExtraWork
Bar = Literal["closed", "occupied", "no_market", "empty", "full", "military", "fee", "cost"]


class Access(Struct, omit_defaults=True, gc=False):
    space: str
    bar: Bar | None = None
    """What keeps every actor out."""
    fee: int = 0
    prices: tuple[Goods, ...] = ()
    """The card's prices after discounts: the affordable ones, or all if none is."""
    boost: int = 0
    """What is added to an actor's value here."""
    servants: tuple[int | None, ...] = ()
    """The fewest that each actor needs. None where the one-colour limit keeps it out."""


class Reach(Struct, gc=False):
    actors: dict[Actor, int]
    """The unplaced members, or the extra action, with their values."""
    servant_rate: int
    spaces: list[Access]


def floor_bonus(space: Space, lasting: Modifiers) -> tuple[Instant, ...]:
    return () if "no_floor_bonus" in lasting.rules else space.effects


def payable(costs: tuple[Cost, ...], purse: Goods) -> tuple[Goods, ...]:
    return tuple(cost.pay for cost in costs if purse.covers(cost.pay) and purse.covers(cost.hold))


def reach(state: State, extra: Extra | None = None) -> Reach:
    """For placing a member, or else for an extra action."""
    return _Survey(state, extra).reach()


class _Survey:
    def __init__(self, state: State, extra: Extra | None) -> None:
        self.state = state
        self.family = state.mover
        self.extra = extra
        helped = not isinstance(extra, ExtraWork) or extra.characters_help
        self.lasting = modifiers(self.family, with_cards=helped)
        self.owned = [CARDS[card].kind for card in self.family.cards]
        self.occupied = {placed.space for placed in state.placements}
        self.entered = {SPACES[space].zone for space in self.occupied}
        self.coloured = {
            SPACES[placed.space].zone
            for placed in state.placements
            if placed.seat == state.turns[0] and placed.member != "neutral"
        } - {"market", "council"}

    def reach(self) -> Reach:
        actors: dict[Actor, int]
        if self.extra:
            actors = {"extra": self.extra.value + self.state.raised}
        else:
            values = member_values(self.family, self.state.dice)
            actors = {member: value + self.state.raised for member, value in values.items()}
        match self.extra:
            case ExtraWork(area):
                spaces = [Access(area)]
            case ExtraCard(kind, _, discount):
                spaces = [
                    self.floor(each, discount) for each in FLOORS if kind in (None, each.zone)
                ]
            case None:
                spaces = [self.floor(each, NOTHING) for each in FLOORS]
                spaces += [Access(each.id, self.town_bar(each)) for each in TOWN]
        for access in spaces:
            if not access.bar:
                self.weigh(access, actors)
        return Reach(actors, self.lasting.servant_rate, spaces)

    def weigh(self, access: Access, actors: dict[Actor, int]) -> None:
        space = SPACES[access.space]
        access.boost = space.boost + self.lasting.boosts.get(space.zone, 0)
        needed = space.minimum - access.boost
        limited = space.zone in self.coloured
        access.servants = tuple(
            None
            if limited and actor not in ("neutral", "extra")
            else max(needed - value, 0) * self.lasting.servant_rate
            for actor, value in actors.items()
        )

    def town_bar(self, space: Space) -> Bar | None:
        rules = self.lasting.rules
        if len(self.state.families) < space.seats:
            return "closed"
        if space.zone == "market" and "no_market" in rules:
            return "no_market"
        if space.id in self.occupied and not space.shared and "enter_occupied" not in rules:
            return "occupied"
        return None

    def floor(self, space: Space, discount: Goods) -> Access:
        card = self.state.floors[FLOOR_INDEX[space.id]]
        if card == NO_CARD:
            return Access(space.id, "empty")
        assert space.zone in KINDS
        rules, purse = self.lasting.rules, self.family.goods
        owned = self.owned.count(space.zone)
        if owned >= board.MOST_CARDS:
            return Access(space.id, "full")
        guarded = space.zone == "territory" and "no_territory_requirement" not in rules
        if guarded and purse.mp < board.MILITARY_FOR_TERRITORY[owned]:
            return Access(space.id, "military")
        fee = board.TOWER_FEE if space.zone in self.entered and "no_tower_fee" not in rules else 0
        if purse.coin < fee:
            return Access(space.id, "fee", fee)
        if fee:
            purse -= Goods(coin=fee)
        for effect in floor_bonus(space, self.lasting):
            if isinstance(effect, Gain):
                purse += self.lasting.gains(effect.goods)[0]
        costs = self.lasting.costs(CARDS[card], discount)
        if prices := payable(costs, purse):
            return Access(space.id, None, fee, prices)
        return Access(space.id, "cost", fee, tuple(cost.pay for cost in costs))
