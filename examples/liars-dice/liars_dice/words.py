"""The sentences that the page, screen readers and the terminal tell a move in."""

from collections.abc import Sequence

from liars_dice.state import Showdown
from parlour.games import Phrase, phrase

FACES = {
    1: "{count, plural, one {# one} other {# ones}}",
    2: "{count, plural, one {# two} other {# twos}}",
    3: "{count, plural, one {# three} other {# threes}}",
    4: "{count, plural, one {# four} other {# fours}}",
    5: "{count, plural, one {# five} other {# fives}}",
    6: "{count, plural, one {# six} other {# sixes}}",
}


def dice(count: int, face: int) -> Phrase:
    return phrase(FACES[face], count=count)


def tell_showdown(caller: int, showdown: Showdown, names: Sequence[Phrase]) -> Phrase:
    return phrase(
        "{name} calls a lie, and finds {dice}. {loser} loses a die.",
        name=names[caller],
        dice=dice(showdown.found, showdown.bid.face),
        loser=names[showdown.loser],
    )
