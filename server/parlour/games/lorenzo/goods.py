"""Resources and points, and sums on them."""

from collections.abc import Iterable
from operator import add, ge, sub
from typing import Literal

from msgspec.structs import astuple

from parlour.games.states import Strict

Unit = Literal["wood", "stone", "coin", "servant", "mp", "fp", "vp"]


class Goods(Strict, frozen=True, omit_defaults=True, gc=False):
    wood: int = 0
    stone: int = 0
    coin: int = 0
    servant: int = 0
    mp: int = 0
    """Military points."""
    fp: int = 0
    """Faith points."""
    vp: int = 0
    """Victory points."""

    def __add__(self, other: "Goods") -> "Goods":
        return Goods(*map(add, astuple(self), astuple(other)))

    def __sub__(self, other: "Goods") -> "Goods":
        return Goods(*map(sub, astuple(self), astuple(other)))

    def __mul__(self, times: int) -> "Goods":
        return Goods(*[amount * times for amount in astuple(self)])

    def __bool__(self) -> bool:
        return any(astuple(self))

    def __str__(self) -> str:
        """As moves spell it: `2 wood 1 coin`."""
        amounts = zip(self.__struct_fields__, astuple(self), strict=True)
        return " ".join([f"{amount} {unit}" for unit, amount in amounts if amount]) or "nothing"

    def covers(self, other: "Goods") -> bool:
        return all(map(ge, astuple(self), astuple(other)))

    def less(self, other: "Goods") -> "Goods":
        """Take away `other`, stopping at 0 for each unit."""
        return Goods(*[max(left, 0) for left in map(sub, astuple(self), astuple(other))])

    def resources(self) -> "Goods":
        return Goods(self.wood, self.stone, self.coin, self.servant)


NOTHING = Goods()


def reduced(goods: Goods, reductions: Iterable[tuple[Goods, ...]]) -> list[Goods]:
    """All that `goods` may come to once one option of each reduction is taken off.

    A reduction can't be dodged by picking an option that takes nothing.
    """
    results = [goods]
    for options in reductions:
        lowered = []
        for before in results:
            after = [left for option in options if (left := before.less(option)) != before]
            lowered += after or [before]
        results = list(dict.fromkeys(lowered))
    return results
