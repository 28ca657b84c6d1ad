"""The shape of a development card, and a short way to write each kind."""

from msgspec import Struct

from parlour.games.lorenzo.effects import (
    Exchange,
    FinalPoints,
    Gain,
    Instant,
    Kind,
    Lasting,
    Privileges,
    Trade,
)
from parlour.games.lorenzo.goods import NOTHING, Goods


class Cost(Struct, frozen=True, omit_defaults=True):
    pay: Goods
    hold: Goods = NOTHING
    """Must be there before paying, and is not spent."""


class Card(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    kind: Kind
    period: int
    costs: tuple[Cost, ...]
    """Alternatives."""
    immediate: tuple[Instant, ...]
    die: int = 0
    """The lowest harvest or production that sets `work` going."""
    work: tuple[Instant, ...] = ()
    lasting: tuple[Lasting, ...] = ()
    """Permanent and final effects."""


def territory(
    id: int, period: int, name: str, *now: Instant, die: int, work: list[Instant]
) -> Card:
    return Card(id, name, "territory", period, (Cost(NOTHING),), now, die, tuple(work))


def building(
    id: int, period: int, name: str, cost: Cost, *now: Instant, die: int, work: list[Instant]
) -> Card:
    return Card(id, name, "building", period, (cost,), now, die, tuple(work))


def character(
    id: int, period: int, name: str, cost: Cost, *now: Instant, always: list[Lasting] | None = None
) -> Card:
    return Card(id, name, "character", period, (cost,), now, lasting=tuple(always or ()))


def venture(id: int, period: int, name: str, costs: list[Cost], *now: Instant, vp: int) -> Card:
    return Card(id, name, "venture", period, tuple(costs), now, lasting=(FinalPoints(vp),))


def pay(**amounts: int) -> Cost:
    return Cost(Goods(**amounts))


def military(hold: int, spend: int) -> Cost:
    return Cost(Goods(mp=spend), Goods(mp=hold))


def exchange(*trades: tuple[Cost, Gain | Privileges]) -> Exchange:
    return Exchange(tuple(Trade(cost.pay, get) for cost, get in trades))
