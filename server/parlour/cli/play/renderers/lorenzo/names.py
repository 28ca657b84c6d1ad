"""What a player may type for a space, a card or a leader."""

from collections.abc import Mapping
from typing import TypeVar
from unicodedata import normalize

from parlour.games.lorenzo.box.board import FLOORS, TOWN
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.view import View

T = TypeVar("T")


def _code(space: str) -> str:
    zone, _, place = space.partition("-")
    return zone[0] + {"small": "1", "large": "2"}.get(place, place) if place else zone


CODES = {space.id: _code(space.id) for space in (*FLOORS, *TOWN)}
SPACES_BY_WORD = {word: space for space, code in CODES.items() for word in (space, code)} | {
    "harvest": "harvest-small",
    "production": "production-small",
}


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", text.casefold())))


def named(text: str, names: Mapping[T, str]) -> list[T]:
    """Those with exactly that name, or else all that have it in theirs."""
    wanted = _letters(text)
    exact = [key for key, name in names.items() if _letters(name) == wanted]
    if exact or len(wanted) < 3:
        return exact if wanted else []
    return [key for key, name in names.items() if wanted in _letters(name)]


def cards_by_floor(view: View) -> dict[str, int]:
    return {floor.id: card for floor, card in zip(FLOORS, view.floors, strict=False) if card}


def find_space(view: View, text: str) -> str | None:
    """By its code, its id, or the name of the card that lies there."""
    if space := SPACES_BY_WORD.get(text) or SPACES_BY_WORD.get(text.replace(" ", "-")):
        return space
    found = named(text, {at: CARDS[card].name for at, card in cards_by_floor(view).items()})
    return found[0] if len(found) == 1 else None
