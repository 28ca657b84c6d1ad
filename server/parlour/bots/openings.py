"""Random openings that favour neither side."""

import math
from random import Random
from typing import Any

from parlour.bots.budget import Budget
from parlour.bots.compiled import is_compiled
from parlour.bots.deepening import Root
from parlour.bots.engines import ENGINES
from parlour.bots.memory import MEGABYTE, Memory
from parlour.games.registry import GAMES

EVEN = 2
"""The most that a side may be ahead, in stones or discs."""
NODES = (1_000, 200_000 if is_compiled() else 8_000)
"""For a glance, which rules most openings out, and for a closer look."""


def even_opening(seed: str, game_id: str = "reversi", length: int = 8) -> tuple[list[str], Any]:
    """Its moves from the usual start, and the State after them. Runs in a worker."""
    game, chance = GAMES[game_id], Random(seed)
    while True:
        moves: list[str] = []
        state = game.setup(game.options_type(), 2, "")
        while len(moves) < length and game.to_move(state):
            moves.append(chance.choice(game.legal(state, state.turn)))
            state = game.play(state, state.turn, moves[-1]).state
        if game.to_move(state) and all(lead(game_id, state, nodes) <= EVEN for nodes in NODES):
            return moves, state


def lead(game_id: str, state: Any, nodes: int) -> float:
    """Of whichever side a search of that size finds ahead."""
    root = Root(ENGINES[game_id].search(state, Budget(math.inf, nodes=nodes), Memory(MEGABYTE)))
    root.think()
    return abs(root.search.margin(root.value))
