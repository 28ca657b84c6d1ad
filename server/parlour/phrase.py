"""Text for players, in English and in a form that the page can translate."""

from collections.abc import Sequence
from functools import cached_property, reduce
from typing import Any, Self

from msgspec import Struct

from parlour.icu import fill

LONGEST_PARAMETER = 300


class Phrase(Struct, frozen=True, omit_defaults=True):
    message: str
    """In English."""
    key: str | None = None
    """The English as an ICU message, by which catalogues know it. None if it has no translation."""
    params: dict[str, Any] = {}
    """Each is a number, a text, a Phrase, or a list of those."""

    def __str__(self) -> str:
        return self.message


def phrase(text: str, /, **params: object) -> Phrase:
    """`text` is a literal, so that it can be extracted. Without `params` it is taken as it is."""
    if not params:
        return Phrase(text, text)
    values = {name: _parameter(value) for name, value in params.items()}
    return Phrase(fill(text, values), text, values)


def extracted(text: str) -> Phrase:
    """For a text that the catalogues have from elsewhere, such as a game's name."""
    return Phrase(text, text)


def joined(sentences: Sequence[Phrase]) -> Phrase:
    """Not every language puts a space between its sentences."""
    return reduce(lambda a, b: phrase("{first} {second}", first=a, second=b), sentences)


def _parameter(value: object) -> object:
    if isinstance(value, Phrase) or type(value) in (int, float):
        return value
    if isinstance(value, list | tuple):
        return [_parameter(item) for item in value]
    return str(value)[:LONGEST_PARAMETER]


class Explained(Exception):
    """Takes the arguments of `phrase`, or without parameters whatever any exception takes."""

    def __init__(self, /, *args: Any, **params: object) -> None:
        if params:
            self.phrase = phrase(*args, **params)
            args = (self.phrase.message,)
        super().__init__(*args)

    @classmethod
    def saying(cls, why: Phrase) -> Self:
        error = cls(why.message)
        error.phrase = why
        return error

    @cached_property
    def phrase(self) -> Phrase:
        return extracted(str(self))
