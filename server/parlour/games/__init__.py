"""The rules of each game. Pure. The names exported here are all that a plug-in needs."""

from parlour.games.chance import Chance
from parlour.games.computer import Computer, Turn
from parlour.games.game import BadOptions, Game, Hint, IllegalMove, Outcome, Played, Told, Upgrade
from parlour.phrase import Phrase, phrase

__all__ = [
    "BadOptions",
    "Chance",
    "Computer",
    "Game",
    "Hint",
    "IllegalMove",
    "Outcome",
    "Phrase",
    "Played",
    "Told",
    "Turn",
    "Upgrade",
    "phrase",
]
