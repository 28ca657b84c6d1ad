"""A move in a plug-in's own words, for the page and the terminal alike."""

import logging
from collections.abc import Sequence
from typing import Any

import msgspec

from parlour.games.additions import narrates
from parlour.games.game import AnyGame
from parlour.phrase import Phrase, extracted

log = logging.getLogger(__name__)
_failed: set[str] = set()


def ask_narrator(
    game: AnyGame, seat: int, move: str, events: Sequence[Any], names: Sequence[str]
) -> Phrase | None:
    """`move` and `events` are what the viewer was told, so the sentence gives nothing away."""
    # Events that come from the store or the wire are plain data, and fresh ones are not.
    typed = msgspec.convert(msgspec.to_builtins(events), list[game.event_type])  # type: ignore[name-defined]
    # With its seat, the page can put in the name as it shows it: translated, and told apart.
    seated = [Phrase(name, params={"seat": at}) for at, name in enumerate(names)]
    said: object = game.narrate(seat, move, typed, seated)
    if isinstance(said, str):
        return extracted(said)
    if said is None or isinstance(said, Phrase):
        return said
    raise TypeError(f"narrate must return a phrase, a text or None, and not {type(said).__name__}")


def narration(
    game: AnyGame, seat: int, move: str, events: Sequence[Any], names: Sequence[str]
) -> Phrase | None:
    """None where the usual words will have to do. A sentence is not worth a failed room."""
    if move == "resign" or not narrates(game):
        return None
    try:
        return ask_narrator(game, seat, move, events, names)
    except Exception:
        if game.id not in _failed:  # Once, since each viewer of each move would repeat it.
            _failed.add(game.id)
            log.exception("The plug-in %s failed to narrate a move.", game.id)
        return None
