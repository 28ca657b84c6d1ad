"""Fills in ICU messages: `{name}`, `{count, number}` and `{count, plural, …}`."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pyicumessageformat import Parser

Parts = list[str | dict[str, Any]]
TYPES = (None, "number", "plural")


class Grammar(NamedTuple):
    plural_form: Callable[[float], str]
    number: Callable[[float], str]
    listed: Callable[[Sequence[str]], str]


ENGLISH = Grammar(lambda count: "one" if count == 1 else "other", "{:,}".format, ", ".join)


@lru_cache(1024)
def _parse(message: str) -> Parts:
    parts: Parts = Parser().parse(message)
    return parts


def parameters_of(message: str) -> set[str]:
    """Raises SyntaxError for a message that `fill` can't take."""

    def names(parts: Parts) -> set[str]:
        found = set()
        for part in (part for part in parts if isinstance(part, dict)):
            if part.get("type") not in TYPES or part.get("offset"):
                raise SyntaxError(f"{{{part['name']}}} must be plain, a number or a simple plural.")
            found |= {part["name"]}.union(*map(names, part.get("options", {}).values()))
        return found

    return names(_parse(message))


def fill(message: str, values: Mapping[str, Any], grammar: Grammar = ENGLISH) -> str:
    def spell(part: str | dict[str, Any]) -> str:
        if isinstance(part, str):
            return part
        value = values[part["name"]]
        if forms := part.get("options"):
            form = forms.get(f"={value}", forms.get(grammar.plural_form(value), forms["other"]))
            return "".join(map(spell, form))
        if part.get("type") == "number":
            return grammar.number(value)
        return grammar.listed(list(map(str, value))) if isinstance(value, list) else str(value)

    return "".join(map(spell, _parse(message)))
