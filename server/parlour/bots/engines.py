"""The games that have an alpha-beta engine, and how it plays at each level."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any

from parlour.bots.budget import Budget, undisturbed
from parlour.bots.mancala.kalah import KalahSearch
from parlour.bots.mancala.oware import OwareSearch
from parlour.bots.reversi.engine import ReversiSearch
from parlour.bots.search import OutOfTime, Search

AnySearch = Search[Any, Any]


@dataclass(frozen=True)
class Engine:
    search: Callable[[Any, Budget], AnySearch]
    slip: float
    """What a small mistake costs, in stones or discs."""
    depths: tuple[int, int, int, int]
    """How far levels 1 to 4 look. Level 5 looks as far as it has time to."""
    noise: tuple[float, float, float, float] = (1.0, 1.5, 0.5, 0.1)
    """For each of them, the standard deviation of the error in a move's value, in slips."""


ENGINES = {
    # Starting is worth so much in Kalah that a level 4 which never erred could not be beaten.
    "kalah": Engine(KalahSearch, slip=2, depths=(1, 1, 2, 4), noise=(1.0, 1.5, 0.8, 0.5)),
    "oware": Engine(OwareSearch, slip=2, depths=(1, 2, 4, 7)),
    "reversi": Engine(ReversiSearch, slip=6, depths=(1, 1, 2, 4)),
}


def engine_move(engine: Engine, state: Any, level: int, budget: Budget, chance: Random) -> str:
    search = engine.search(state, budget)
    move = search.ranking[0]
    if len(search.ranking) > 1:
        move = _best(search, chance) if level == 5 else _fair(engine, search, level, chance)
    return search.name(move)


def _best(search: AnySearch, chance: Random) -> Any:
    chance.shuffle(search.ranking)  # Of equal moves the first is kept, so games differ.
    with undisturbed(), suppress(OutOfTime):
        for _ in search.deepen():
            pass
    return search.ranking[0]


def _fair(engine: Engine, search: AnySearch, level: int, chance: Random) -> Any:
    """Judge every move, a little wrongly. Level 1 aims to stay somewhat behind."""
    margins = dict.fromkeys(search.ranking, 0.0)
    with suppress(OutOfTime):
        for depth in range(1, engine.depths[level - 1] + 1):
            margins = {move: search.margin(search.value_of(move, depth)) for move in margins}

    def appeal(move: Any) -> float:
        slips = margins[move] / engine.slip
        return chance.gauss(-abs(slips + 3) if level == 1 else slips, engine.noise[level - 1])

    return max(margins, key=appeal)
