"""What is stored, and what a seat may see of it."""

from typing import Annotated

from msgspec import Meta, Struct

Hand = tuple[int, ...]


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    dice: Annotated[int, Meta(ge=1, le=5, title="Dice each")] = 5
    wild_ones: Annotated[bool, Meta(title="Ones are wild")] = True


class Bid(Struct, frozen=True):
    seat: int
    count: int
    face: int


class Showdown(Struct, frozen=True):
    """How a round ended. All of it is public."""

    bid: Bid
    hands: tuple[Hand, ...]
    found: int
    loser: int


class State(Struct, frozen=True):
    seed: str
    """Kept for the later rolls. It foretells them, so it is in no view."""
    wild_ones: bool
    hands: tuple[Hand, ...]
    rolls: int = 0
    turn: int = 0
    bids: tuple[Bid, ...] = ()
    showdown: Showdown | None = None
    out: tuple[int, ...] = ()
    """The seats that have no dice, the earliest first."""
    disclosed: bool = False


class View(Struct, frozen=True):
    hands: list[list[int | None]]
    """Each seat's dice. A hidden one is None."""
    wild_ones: bool
    bids: tuple[Bid, ...]
    showdown: Showdown | None


def counts_as(die: int | None, face: int, wild_ones: bool) -> bool:
    return die == face or (wild_ones and die == 1)


def read_bid(move: str) -> tuple[int, int]:
    """The count and the face: "3x5" is three fives."""
    count, face = move.split("x")
    return int(count), int(face)
