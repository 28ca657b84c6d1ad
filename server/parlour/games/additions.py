"""What `Game` has gained since 1.0. An older plug-in may use these names for something else."""

import inspect
import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from parlour.games.computer import Computer
from parlour.games.game import AnyGame, Game, Upgrade

log = logging.getLogger(__name__)
PICTURE = re.compile(r"\w[\w.-]*\.(svg|png|jpe?g|webp)", re.ASCII)


def _takes(method: Any, *arguments: str) -> bool:
    try:
        inspect.signature(method).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True


def _given(game: AnyGame, name: str) -> object:
    """The attribute, or the error that reading it raises, as an older plug-in's property may."""
    try:
        return getattr(game, name)
    except Exception as error:
        return error


def description_of(game: AnyGame) -> str:
    return text if isinstance(text := _given(game, "description"), str) else ""


def has_own_boards(game: AnyGame) -> bool:
    return game.own_boards is True


def computer_of(game: AnyGame) -> Computer | None:
    return player if isinstance(player := _given(game, "computer"), Computer) else None


def narrates(game: AnyGame) -> bool:
    narrate = _given(game, "narrate")
    is_own = getattr(narrate, "__func__", None) is not Game.narrate
    return is_own and _takes(narrate, "seat", "move", "events", "names")


def picture_of(game: AnyGame) -> str:
    name, folder = _given(game, "web_picture"), game.web_folder
    if isinstance(name, str) and PICTURE.fullmatch(name) and folder and (folder / name).is_file():
        return name
    return ""


def locales_of(game: AnyGame) -> Path | None:
    folder = _given(game, "locales_folder")
    return folder if isinstance(folder, Path) and folder.is_dir() else None


def tournament_options_of(game: AnyGame) -> dict[str, Any]:
    if not (isinstance(given := _given(game, "tournament_options"), Mapping) and given):
        return {}
    options = dict(given)
    if options.keys() - game.options_type.__struct_encode_fields__:
        return {}
    try:
        msgspec.convert(options, game.options_type)
    except msgspec.ValidationError:
        return {}
    return options


def ignored(game: AnyGame) -> Iterator[str]:
    """A sentence on each part that the game is served without, in case it is a slip."""
    for name, usable, wanted in (
        ("web_picture", picture_of, "the name of an SVG, PNG, JPEG or WebP file in its web_folder"),
        ("locales_folder", locales_of, "a pathlib.Path of a folder that was installed with it"),
        ("tournament_options", tournament_options_of, "a mapping that fits its options_type"),
    ):
        if (given := _given(game, name)) and not usable(game):
            yield f"Its {name} is ignored, since {given!r} is not {wanted}."


def upgrades_of(game: AnyGame) -> dict[int, Upgrade]:
    steps = given if isinstance(given := _given(game, "upgrades"), Mapping) else {}
    return {version: step for version, step in steps.items() if isinstance(step, Upgrade)}


def ask_placings(game: AnyGame, state: Any) -> Sequence[int] | None:
    """Of a game that is over. Raises ValueError if the answer doesn't fit its outcome."""
    outcome = game.outcome(state)
    if not outcome or not _takes(_given(game, "placings"), "state"):
        return None
    if (said := game.placings(state)) is None:
        return None
    places, seats = list(said), len(outcome.scores)
    if len(places) != seats or not all(place in range(1, seats + 1) for place in places):
        raise ValueError(f"there is not one place from 1 to {seats} for each seat")
    if any(places[seat] != 1 for seat in outcome.winners):
        raise ValueError("a winner is not placed first")
    return places


def placings_of(game: AnyGame, state: Any) -> Sequence[int] | None:
    """None puts all losers level. Their order is not worth a game that can't end."""
    try:
        return ask_placings(game, state)
    except Exception as error:
        log.warning("The placings of %s are ignored: %r", game.id, error)
        return None
