"""The games that have an alpha-beta engine, and how it plays at each level."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from parlour.bots.budget import Budget, OutOfTime
from parlour.bots.compiled import fastest
from parlour.bots.deepening import Root
from parlour.bots.mancala.kalah import KalahSearch
from parlour.bots.mancala.oware import OwareSearch
from parlour.bots.memory import Memory, shared_memory
from parlour.bots.reversi.engine import ReversiSearch
from parlour.bots.search import Search
from parlour.bots.table import INFINITY


@dataclass(frozen=True)
class Engine:
    search: Callable[[Any, Budget, Memory], Search]
    slip: float
    """What a small mistake costs, in stones or discs."""
    depths: tuple[int, int, int, int]
    """How far levels 1 to 4 look. Level 5 looks as far as it has time to."""
    review_nodes: int
    """For each move of a review: about a hundredth of a second."""
    noise: tuple[float, float, float, float] = (1.0, 1.5, 0.5, 0.1)
    """For each of them, the standard deviation of the error in a move's value, in slips."""


ENGINES = {
    # Starting is worth so much in Kalah that a level 4 which never erred could not be beaten.
    "kalah": Engine(
        fastest(KalahSearch),
        slip=2,
        depths=(1, 1, 2, 4),
        review_nodes=120_000,
        noise=(1.0, 1.5, 0.8, 0.5),
    ),
    "oware": Engine(fastest(OwareSearch), slip=2, depths=(1, 2, 4, 7), review_nodes=60_000),
    "reversi": Engine(fastest(ReversiSearch), slip=6, depths=(1, 1, 2, 4), review_nodes=100_000),
}


def engine_move(engine: Engine, state: Any, level: int, budget: Budget, chance: Random) -> str:
    # What stronger searches have left behind would make a gentle level less so.
    root = Root(engine.search(state, budget, shared_memory() if level == 5 else Memory()))
    move = root.ranking[0]
    if len(root.ranking) > 1:
        move = _best(root, chance) if level == 5 else _fair(engine, root, level, chance)
    return root.search.name(move)


def _best(root: Root, chance: Random) -> int:
    chance.shuffle(root.ranking)  # Of equal moves the first is kept, so games differ.
    root.think()
    return root.ranking[0]


def _fair(engine: Engine, root: Root, level: int, chance: Random) -> int:
    """Judge every move, a little wrongly. Level 1 aims to stay somewhat behind."""
    search, margins = root.search, dict.fromkeys(root.ranking, 0.0)
    with suppress(OutOfTime):
        for depth in range(1, engine.depths[level - 1] + 1):
            margins = {
                move: search.margin(search.value_of(move, depth, -INFINITY, INFINITY))
                for move in margins
            }

    def appeal(move: int) -> float:
        slips = margins[move] / engine.slip
        return chance.gauss(-abs(slips + 3) if level == 1 else slips, engine.noise[level - 1])

    return max(margins, key=appeal)
