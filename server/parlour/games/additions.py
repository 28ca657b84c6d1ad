"""What `Game` has gained since 1.0. An older plug-in may use these names for something else."""

import inspect
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from parlour.games.game import AnyGame, Upgrade

log = logging.getLogger(__name__)


def takes(method: Callable[..., Any], *arguments: str) -> bool:
    try:
        inspect.signature(method).bind(*arguments)
    except (TypeError, ValueError):
        return False
    return True


def description_of(game: AnyGame) -> str:
    return game.description if isinstance(game.description, str) else ""


def has_own_boards(game: AnyGame) -> bool:
    return game.own_boards is True


def upgrades_of(game: AnyGame) -> dict[int, Upgrade]:
    steps = game.upgrades if isinstance(game.upgrades, Mapping) else {}
    return {version: step for version, step in steps.items() if isinstance(step, Upgrade)}


def ask_placings(game: AnyGame, state: Any) -> Sequence[int] | None:
    """Of a game that is over. Raises ValueError if the answer doesn't fit its outcome."""
    outcome = game.outcome(state)
    if not outcome or not takes(game.placings, "state") or (said := game.placings(state)) is None:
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
