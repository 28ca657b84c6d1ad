"""Fits the Kalah and Oware weights to the margins of the engine's games against itself."""

import math
from collections.abc import Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np

from parlour.bots.budget import Budget
from parlour.bots.deepening import Root
from parlour.bots.engines import ENGINES
from parlour.bots.mancala import board, rows
from parlour.bots.mancala.rows import Weights
from parlour.bots.memory import Memory
from parlour.bots.search import UNIT
from parlour.bots.table import INFINITY
from parlour.games.registry import GAMES

Sample = tuple[list[int], float]
"""A position's features, and the margin that its mover has yet to gain."""

POSITIONS_PER_ROUND = 20_000
DEPTH = 3
BLUNDER_RATE = 0.12
LAMBDA = 0.85
RIDGE = 10
MEMORY = 0.6
"""How much the games of the round before still count."""


def row_features(known: rows.Rows, own: Sequence[int], rival: Sequence[int]) -> list[int]:
    """The weights that `MancalaSearch.worth` adds up."""

    def facts(row: Sequence[int], pit: int) -> Sequence[int]:
        at = (pit * board.COUNTS + min(row[pit], board.COUNTS - 1)) * 4
        return known.pit_facts[at : at + 4]

    pits, tallies, masks, _ = zip(*(facts(own, pit) for pit in range(len(own))), strict=True)
    tally, targets = sum(tallies), reduce(or_, masks)
    prey = sum(facts(rival, p)[3] for p in range(len(own)) if (targets & targets >> 16) >> p & 1)
    return [
        *pits,
        board.BY_STONES + min(sum(own), 31),
        board.BY_PITS_IN_USE + min(tally & 0xFF, 6),
        board.BY_WAITING_MOVES + min(sum(own) // 3, 5) * 12 + min(tally >> 9, 11),
        board.BY_THREAT + min(prey, 15),
    ]


def features(known: rows.Rows, state: Any) -> list[int]:
    both = state.ring[:6], state.ring[7:13]
    own, rival = both[state.turn], both[1 - state.turn]
    waiter = [board.FEATURES + feature for feature in row_features(known, rival, own)]
    return row_features(known, own, rival) + waiter


def play_game(name: str, chance: Random) -> list[Sample]:
    game_id, _, capture = name.partition("-")
    game = GAMES[game_id]
    options = {"capture": capture, "stones": chance.choice((4, 4, 6))} if capture else {}
    state = game.setup(msgspec.convert(options, game.options_type), 2, "")
    known, plies = rows.rows_for(name, 6), []
    while game.to_move(state):
        search = ENGINES[game_id].search(state, Budget(math.inf), Memory())
        root, found = Root(search), features(known, state)
        assert sum(known.weights[feature] for feature in found) == search.estimate()
        best = search.margin(root.rank(DEPTH))
        move = chance.choice(root.ranking) if chance.random() < BLUNDER_RATE else root.ranking[0]
        chosen = search.margin(search.value_of(move, DEPTH, -INFINITY, INFINITY))
        plies.append((found, best - search.margin(0), 1 - 2 * state.turn, best, chosen))
        state = game.play(state, state.turn, search.name(move)).state

    # Each position is credited with what later searches found and its own did not.
    first, second = game.scores(state) or (0, 0)
    later, samples = first - second, []
    for found, to_gain, sign, best, chosen in reversed(plies):
        surprise = LAMBDA * (sign * later - chosen)
        samples.append((found, to_gain + surprise))
        later = sign * (best + surprise)
    return samples


def use(name: str, fitted: Any) -> None:
    mover, waiter = (fitted * UNIT).round().astype(int).reshape(2, -1).tolist()
    split = board.BY_THREAT
    weights = Weights(mover[:split], waiter[:split], mover[split:], waiter[split:])
    rows.learnt_weights()[name] = weights
    rows.rows_for.cache_clear()


def train(name: str, rounds: int) -> None:
    chance, size = Random(name), 2 * board.FEATURES
    products, targets = np.zeros((size, size)), np.zeros(size)
    use(name, targets)
    for _ in range(rounds):
        samples: list[Sample] = []
        while len(samples) < POSITIONS_PER_ROUND:
            samples += play_game(name, chance)
        found, margins = map(np.array, zip(*samples, strict=True))
        design = np.zeros((len(samples), size), np.float32)
        np.put_along_axis(design, found, 1, axis=1)
        products = MEMORY * products + design.T @ design
        targets = MEMORY * targets + margins @ design
        use(name, np.linalg.solve(products + RIDGE * np.eye(size), targets))
    Path(str(rows.WEIGHTS)).write_bytes(msgspec.json.encode(rows.learnt_weights()) + b"\n")
