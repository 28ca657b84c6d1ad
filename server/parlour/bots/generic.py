"""A player for any game, which knows nothing but the Game interface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from parlour.bots.budget import Budget
from parlour.games.game import AnyGame
from parlour.games.trail import RETREATS

PLAYOUTS = {1: 0, 2: 20, 3: 120, 4: 800, 5: 100_000}
LONGEST_PLAYOUT = 400
EXPLORATION = 1.0


def onward(legal: Sequence[str]) -> Sequence[str]:
    """Leave out undo and its kin while there is a choice: a bot could go round in circles."""
    forward = [move for move in legal if move not in RETREATS]
    return forward or [move for move in legal if move == "shuffle"] or legal


@dataclass
class _Node:
    state: Any
    seat: int
    untried: list[str]
    children: dict[str, "_Node"] = field(default_factory=dict)
    visits: int = 0
    wins: float = 0.0
    """Of the seat whose move led here."""


class MonteCarlo:
    """Tree search by random playouts (UCT). It sees the State, so the game must have no secrets."""

    def __init__(self, game: AnyGame, chance: Random, budget: Budget) -> None:
        self._game = game
        self._chance = chance
        self._budget = budget

    def choose(self, state: Any, seat: int, level: int) -> str:
        root = self._node(state, seat)
        moves = list(root.untried)
        for _ in range(PLAYOUTS[level]):
            if len(moves) == 1 or self._budget.used() >= 1:
                break
            self._grow(root)
        tried = root.children
        return max(tried, key=lambda move: (tried[move].visits, tried[move].wins), default=moves[0])

    def _node(self, state: Any, seat: int | None = None) -> _Node:
        movers = self._game.to_move(state)
        if not movers:
            return _Node(state, 0, [])
        seat = self._chance.choice(movers) if seat is None else seat
        moves = list(onward(self._game.legal(state, seat)))
        self._chance.shuffle(moves)
        return _Node(state, seat, moves)

    def _grow(self, node: _Node) -> dict[int, float]:
        """Add one position below `node`, and return each seat's share of its playout's win."""
        if node.untried:
            move = node.untried.pop()
            child = self._node(self._game.play(node.state, node.seat, move).state)
            node.children[move] = child
            shares = self._play_out(child.state)
            child.visits += 1
        elif node.children:
            doubt = EXPLORATION * math.sqrt(math.log(node.visits))
            child = max(
                node.children.values(), key=lambda c: c.wins / c.visits + doubt / c.visits**0.5
            )
            shares = self._grow(child)
        else:
            node.visits += 1
            return self._play_out(node.state)
        child.wins += shares.get(node.seat, 0.0)
        node.visits += 1
        return shares

    def _play_out(self, state: Any) -> dict[int, float]:
        game, pick = self._game, self._chance.choice
        for _ in range(LONGEST_PLAYOUT):
            movers = game.to_move(state)
            if not movers or self._budget.used() >= 1:
                break
            seat = pick(movers)
            state = game.play(state, seat, pick(onward(game.legal(state, seat)))).state
        outcome = game.outcome(state)
        return {seat: 1 / len(outcome.winners) for seat in outcome.winners} if outcome else {}
