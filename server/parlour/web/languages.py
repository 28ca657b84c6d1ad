"""The language of a page's title and preview, which are read before any script runs."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path

import msgspec
from starlette.requests import Request

from parlour.icu import Grammar, fill
from parlour.phrase import Phrase
from parlour.runtime.loop_budget import meter

CATALOGUES = Path(__file__).parent / "static" / "server-messages.json"
"""The page's build writes it from the .po files."""
WISH = re.compile(r"([a-z][a-z0-9-]*+)\s*+(?:;\s*+q=([01](?:\.[0-9]*)?))?")
LONGEST_WISHES = 200

# Babel is imported where it is used, as it would slow every start.


@cache
def _catalogues() -> dict[str, dict[str, str]]:
    """Loading Babel is not the first visitor's cost, so no address pays for it."""
    meter.run(None, _written_form, "en")
    return msgspec.json.decode(CATALOGUES.read_bytes(), type=dict[str, dict[str, str]])


def language_of(request: Request) -> str:
    """The link's own `?lang=` comes first, since chat apps' crawlers seldom ask for a language."""
    asked = f"{request.query_params.get('lang', '')},{request.headers.get('Accept-Language', '')}"
    wishes = [(code, float(q or 1)) for code, q in WISH.findall(asked[:LONGEST_WISHES].lower())]
    wanted = [code for code, q in sorted(wishes, key=lambda wish: -wish[1]) if q]
    return best_of(("en", *_catalogues()), wanted)


def best_of(offered: Sequence[str], wanted: Iterable[str]) -> str:
    """Chooses as the page's `bestOf` does, so that a title is in the language of its page."""
    for wish in wanted:
        form = _written_form(wish)
        same = [code for code in offered if code.lower() == wish.lower()]
        if matches := same or [code for code in offered if _written_form(code) == form]:
            return matches[0]
    return "en"


@lru_cache(256)
def _written_form(code: str) -> tuple[str, str | None] | None:
    """The language and its script: "zh-TW" is Chinese in traditional script."""
    from babel.core import get_global, parse_locale

    try:
        language, region, script, *_ = parse_locale(code, sep="-")
    except ValueError:
        return None
    likely = get_global("likely_subtags")
    fuller = likely.get(f"{language}_{region}") or likely.get(language, language)
    return language, script or parse_locale(fuller)[2]


def direction_of(language: str) -> str:
    from babel import Locale

    return "ltr" if language == "en" else Locale.parse(language, sep="-").text_direction


@cache
def _grammar(language: str) -> Grammar:
    from babel import Locale
    from babel.lists import format_list
    from babel.numbers import format_decimal

    locale = Locale.parse(language, sep="-")
    listed = partial(format_list, locale=locale)
    return Grammar(locale.plural_form, partial(format_decimal, locale=locale), listed)


def translate(said: Phrase, language: str, more: Mapping[str, str]) -> str:
    """`more` is a plug-in's catalogue. What neither has stays English."""
    key = said.key or ""
    text = _catalogues().get(language, {}).get(key) or more.get(key)
    if not text:
        return said.message

    def spell(value: object) -> object:
        if isinstance(value, list):
            return [spell(item) for item in value]
        return translate(value, language, more) if isinstance(value, Phrase) else value

    values = {name: spell(value) for name, value in said.params.items()}
    return fill(text, values, _grammar(language))
