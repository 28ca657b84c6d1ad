"""The games that this installation offers."""

from parlour.games.game import AnyGame
from parlour.games.kalah import Kalah

BUILT_IN: tuple[AnyGame, ...] = (Kalah(),)

GAMES: dict[str, AnyGame] = {game.id: game for game in BUILT_IN}
