"""The games that this installation offers."""

from parlour.games.game import AnyGame
from parlour.games.kalah import Kalah
from parlour.games.lorenzo import Lorenzo
from parlour.games.magic_square import MagicSquare
from parlour.games.mahjong import Mahjong
from parlour.games.nine_almonds import NineAlmonds
from parlour.games.oware import Oware
from parlour.games.plugins import load_plugins
from parlour.games.reversi import Reversi

BUILT_IN: tuple[AnyGame, ...] = (
    Kalah(),
    Oware(),
    Reversi(),
    NineAlmonds(),
    MagicSquare(),
    Mahjong(),
    Lorenzo(),
)

PLUGINS, PLUGIN_WARNINGS = load_plugins(BUILT_IN)
"""The warnings are a line on each broken plug-in or part of one, for a command to report."""

GAMES: dict[str, AnyGame] = {game.id: game for game in (*BUILT_IN, *PLUGINS)}

WITH_POSITIONS = frozenset({Kalah.id, Oware.id, Reversi.id})
"""The games with the option `position`. A plug-in may mean something else by that name."""

OTHER_NAMES = {
    "mancala": "kalah",
    "awale": "oware",
    "othello": "reversi",
    "almonds": "nine-almonds",
}
