"""A game in progress. It is stored, so new fields go last and have defaults."""

from typing import Literal

from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.effects import KINDS, Countable, Instant
from parlour.games.lorenzo.goods import Goods
from parlour.games.states import Strict

Member = Literal["white", "black", "orange", "neutral"]
Phase = Literal["tiles", "draft", "actions", "vatican", "over"]
Source = int | str
"""A card's number; the id of a leader, tile or space; `privilege`; or `church`."""

MEMBERS: tuple[Member, ...] = ("white", "black", "orange", "neutral")
NO_CARD = 0


class Family(Strict, frozen=True, array_like=True, gc=False):
    goods: Goods
    tile: str | None = None
    members: tuple[Member, ...] = MEMBERS
    """Those not placed yet."""
    cards: tuple[int, ...] = ()
    excommunications: tuple[str, ...] = ()
    packet: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()
    leaders: tuple[str, ...] = ()
    discarded: tuple[str, ...] = ()
    used: tuple[str, ...] = ()
    """The leaders activated in this round."""
    copy: tuple[str, str] | None = None
    """A played leader, and the one it acts as."""
    favoured: tuple[Member, int] | None = None
    """A member, and what replaces its die in this round."""

    def acts_as(self, leader: str) -> str:
        return self.copy[1] if self.copy and self.copy[0] == leader else leader

    def count(self, thing: Countable) -> int:
        if thing in KINDS:
            return [CARDS[card].kind for card in self.cards].count(thing)
        if thing == "resources":
            return self.goods.wood + self.goods.stone + self.goods.coin + self.goods.servant
        if thing == "building_materials":
            costs = [CARDS[card].costs[0] for card in self.cards if CARDS[card].kind == "building"]
            return sum(cost.pay.wood + cost.pay.stone for cost in costs)
        amount: int = getattr(self.goods, thing)
        return amount


class Placement(Strict, frozen=True, array_like=True, gc=False):
    seat: int
    member: Member
    space: str


class Task(Strict, frozen=True, gc=False):
    """An effect that is still to be resolved."""

    source: Source
    effect: Instant


class Checkpoint(Strict, frozen=True, array_like=True, gc=False):
    """All that one choice within a turn can change, as it was before."""

    family: Family
    floors: tuple[int, ...]
    placements: int
    agenda: tuple[Task, ...]
    raised: int
    acted: bool


class State(Strict, frozen=True, array_like=True, gc=False):
    seed: str
    """The decks and the dice follow from it, round by round."""
    phase: Phase
    families: tuple[Family, ...]
    threats: tuple[str, ...]
    """Each period's excommunication tile."""
    order: tuple[int, ...]
    """The turn order, of the seats that have not withdrawn."""
    turns: tuple[int, ...]
    """Who has yet to act in this phase. The first is to move; in the draft, all are."""
    round: int = 0
    dice: tuple[int, ...] = ()
    floors: tuple[int, ...] = ()
    """The card on each of `board.FLOORS`."""
    placements: tuple[Placement, ...] = ()
    agenda: tuple[Task, ...] = ()
    """The first of these waits for the mover's choice."""
    raised: int = 0
    """Value that spare servants have bought for the coming action."""
    acted: bool = False
    """The mover has placed this turn's member."""
    checkpoints: tuple[Checkpoint, ...] = ()

    @property
    def mover(self) -> Family:
        return self.families[self.turns[0]]
