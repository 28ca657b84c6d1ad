"""The games that this installation offers."""

from parlour.games.game import AnyGame
from parlour.games.kalah import Kalah
from parlour.games.lorenzo import Lorenzo
from parlour.games.magic_square import MagicSquare
from parlour.games.mahjong import Mahjong
from parlour.games.nine_almonds import NineAlmonds
from parlour.games.oware import Oware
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

GAMES: dict[str, AnyGame] = {game.id: game for game in BUILT_IN}
