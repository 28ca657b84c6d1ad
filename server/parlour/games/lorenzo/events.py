"""What happened in a move. No event holds a secret, so everyone is told them all."""

from typing import Literal

from msgspec import Struct

from parlour.games.lorenzo.effects import Area
from parlour.games.lorenzo.goods import Goods
from parlour.games.lorenzo.state import Member, Source

Purpose = Literal["value", "fee", "card", "exchange", "church"]
LeaderAct = Literal["play", "discard", "activate", "copy"]


class Act(Struct, frozen=True, gc=False):
    seat: int


class ChoseTile(Act, frozen=True, tag="tile"):
    tile: str


class Kept(Act, frozen=True, tag="kept"):
    """A leader, in the draft."""


class Placed(Act, frozen=True, tag="placed"):
    member: Member
    space: str


class Paid(Act, frozen=True, tag="paid"):
    goods: Goods
    purpose: Purpose


class Gained(Act, frozen=True, tag="gained"):
    goods: Goods
    source: Source


class Took(Act, frozen=True, tag="took"):
    card: int


class Worked(Act, frozen=True, tag="worked"):
    area: Area
    value: int


class Skipped(Act, frozen=True, tag="skipped"):
    """An exchange or an extra action."""

    source: Source
    by_choice: bool


class Led(Act, frozen=True, tag="led"):
    act: LeaderAct
    leader: str


class Favoured(Act, frozen=True, tag="favoured"):
    member: Member
    value: int


class Passed(Act, frozen=True, tag="passed"):
    pass


class Undid(Act, frozen=True, tag="undid"):
    pass


class Supported(Act, frozen=True, tag="supported"):
    pass


class Excommunicated(Act, frozen=True, tag="excommunicated"):
    tile: str
    by_choice: bool


class Withdrew(Act, frozen=True, tag="withdrew"):
    pass


class NewRound(Struct, frozen=True, tag="round", gc=False):
    round: int
    dice: tuple[int, ...]
    order: tuple[int, ...]


Event = (
    ChoseTile
    | Kept
    | Placed
    | Paid
    | Gained
    | Took
    | Worked
    | Skipped
    | Led
    | Favoured
    | Passed
    | Undid
    | Supported
    | Excommunicated
    | Withdrew
    | NewRound
)
