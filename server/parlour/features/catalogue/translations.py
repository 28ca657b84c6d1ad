"""The catalogues that plug-ins bring."""

import logging
from functools import cache
from pathlib import Path

from parlour.games.additions import locales_of
from parlour.games.game import AnyGame
from parlour.icu import parameters_of

log = logging.getLogger(__name__)


@cache
def catalogue_files(game: AnyGame) -> dict[str, Path]:
    """By language. Translators' tools write `pt_BR` for `pt-BR`."""
    paths = sorted(folder.glob("*.po")) if (folder := locales_of(game)) else []
    return {path.stem.replace("_", "-"): path for path in paths}


def translations_of(game: AnyGame, language: str) -> dict[str, str]:
    path = catalogue_files(game).get(language)
    return _read(path) if path else {}


@cache
def _read(path: Path) -> dict[str, str]:
    """What is wrong in a catalogue stays English, and never stops the game."""
    from babel.messages.pofile import read_po  # Here, as it would slow every start.

    try:
        with path.open("rb") as file:
            entries = list(read_po(file, abort_invalid=True))
    except Exception as error:
        log.warning("The catalogue %s is left out: %s", path, error)
        return {}
    translations = {}
    for entry in entries:
        english, text = entry.id, entry.string
        if not (english and text) or entry.fuzzy:
            continue
        if isinstance(english, str) and isinstance(text, str) and _fits(english, text):
            translations[english] = text
        else:
            log.warning("In %s, the translation of %r doesn't fit it.", path, english)
    return translations


def _fits(english: str, translation: str) -> bool:
    try:
        return parameters_of(translation) == parameters_of(english)
    except SyntaxError:
        return False
