"""Each game's look in a terminal. A game that is not listed gets the plain one."""

from typing import Any

from parlour.cli.play.renderer import Renderer
from parlour.cli.play.renderers.lorenzo import LorenzoRenderer
from parlour.cli.play.renderers.magic_square import MagicSquareRenderer
from parlour.cli.play.renderers.mahjong import MahjongRenderer
from parlour.cli.play.renderers.mancala import MancalaRenderer
from parlour.cli.play.renderers.nine_almonds import NineAlmondsRenderer
from parlour.cli.play.renderers.plain import PlainRenderer
from parlour.cli.play.renderers.reversi import ReversiRenderer
from parlour.games.registry import GAMES

RENDERERS: dict[str, Renderer[Any]] = {
    "kalah": MancalaRenderer(),
    "oware": MancalaRenderer(),
    "reversi": ReversiRenderer(),
    "nine-almonds": NineAlmondsRenderer(),
    "magic-square": MagicSquareRenderer(),
    "mahjong": MahjongRenderer(),
    "lorenzo": LorenzoRenderer(),
}


def renderer_for(game_id: str) -> Renderer[Any]:
    return RENDERERS.get(game_id, PlainRenderer(GAMES.get(game_id)))
