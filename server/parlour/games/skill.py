"""Whether the computer has levels in a game."""

from functools import cache
from typing import Literal

import msgspec

from parlour.games.additions import computer_of
from parlour.games.game import AnyGame
from parlour.games.registry import BUILT_IN

Skill = Literal["levels", "one_level", "random"]


@cache
def skill_at(game: AnyGame) -> Skill:
    """The generic player can't search where there are secrets. The usual opening decides."""
    if game in BUILT_IN or game.seats[1] == 1:
        return "levels"
    if computer := computer_of(game):
        return "levels" if computer.levels else "one_level"
    try:
        opening = game.setup(msgspec.convert({}, game.options_type), max(2, game.seats[0]), "trial")
        return "random" if game.has_secrets(opening) else "levels"
    except Exception:  # Making a room will say why. The list of games must not fail with it.
        return "levels"
