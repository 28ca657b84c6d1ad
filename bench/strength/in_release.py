# mypy: ignore-errors
"""Runs in the environment of release d99e1ea, whose `parlour` this imports. See release.py."""

import json
import math
import sys
import time
from contextlib import suppress
from random import Random
from typing import Any

from parlour.bots.budget import Budget, undisturbed
from parlour.bots.engines import ENGINES, engine_move
from parlour.bots.review import SECONDS_PER_MOVE
from parlour.bots.search import OutOfTime
from parlour.games import reversi
from parlour.games.registry import GAMES

Moves = list[tuple[int, str]]


def after(game_id: str, moves: Moves) -> Any:
    game = GAMES[game_id]
    state = game.setup(game.options_type(), 2, "")
    for seat, made in moves:
        state = game.play(state, seat, made).state
    return state


def move(game_id: str, moves: Moves, level: int, seconds: float, seed: float) -> str:
    state = after(game_id, moves)
    budget = Budget(seconds, time.process_time)
    return engine_move(ENGINES[game_id], state, level, budget, Random(seed))


def seconds_to_solve(discs: list[int], turn: int) -> float:
    """As its own benchmark does it."""
    search = ENGINES["reversi"].search(reversi.State(tuple(discs), turn), Budget(math.inf))
    start = time.process_time()
    with undisturbed():
        search.value = search.rank(2)
        search.solve()
    return time.process_time() - start


def review(game_id: str, moves: Moves) -> tuple[int, float]:
    """The depth and the seconds of its `judge_move` for the last move, with a core to itself."""
    state, start, depth = after(game_id, moves[:-1]), time.process_time(), 0
    search = ENGINES[game_id].search(state, Budget(SECONDS_PER_MOVE, time.process_time))
    played = next(known for known in search.ranking if search.name(known) == moves[-1][1])
    with undisturbed(), suppress(OutOfTime):
        for reached in search.deepen():
            if search.ranking[0] != played:
                search.value_of(played, reached)
            depth = reached
    return depth, time.process_time() - start


for line in sys.stdin:
    function, *arguments = json.loads(line)
    print(json.dumps(globals()[function](*arguments)), flush=True)
