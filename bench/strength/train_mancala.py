"""Fits the Kalah and Oware weights to the margins of the engine's games against itself."""

import math
from itertools import starmap
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np

from parlour.bots.budget import Budget
from parlour.bots.mancala import kalah, oware, rows
from parlour.bots.mancala.rows import ROW_FEATURES, THREATS_KNOWN, Weights
from parlour.bots.search import UNIT
from parlour.games.registry import GAMES

Sample = tuple[list[int], float]
"""A position's features, and the margin that its mover has yet to gain."""

SIZES = (ROW_FEATURES, ROW_FEATURES, THREATS_KNOWN, THREATS_KNOWN)
STARTS = np.cumsum([0, *SIZES])
POSITIONS_PER_ROUND = 20_000
DEPTH = 3
BLUNDER_RATE = 0.12
LAMBDA = 0.85
RIDGE = 10
MEMORY = 0.6
"""How much the games of the round before still count."""


def row_features(counts: list[int]) -> list[int]:
    pits = list(enumerate(reversed(counts)))
    return [*starmap(rows.pit_feature, pits), *rows.row_features(sum(starmap(rows.tally, pits)))]


def features(known: rows.Rows, own: int, rival: int) -> list[int]:
    (*_, own_aims, own_prey), (*_, rival_aims, rival_prey) = (
        known.summaries[r] for r in (own, rival)
    )
    groups = (
        row_features(known.unpack(own)),
        row_features(known.unpack(rival)),
        [min((own_aims & rival_prey) % known.mask, THREATS_KNOWN - 1)],
        [min((rival_aims & own_prey) % known.mask, THREATS_KNOWN - 1)],
    )
    return [int(STARTS[at]) + feature for at, group in enumerate(groups) for feature in group]


def play_game(name: str, chance: Random) -> list[Sample]:
    game_id, _, capture = name.partition("-")
    game = GAMES[game_id]
    options = {"capture": capture, "stones": chance.choice((4, 4, 6))} if capture else {}
    state = game.setup(msgspec.convert(options, game.options_type), 2, "")
    plies = []
    while game.to_move(state):
        search: Any = (kalah.KalahSearch if capture else oware.OwareSearch)(state, Budget(math.inf))
        best = search.margin(search.rank(DEPTH))
        move = (
            chance.choice(search.ranking) if chance.random() < BLUNDER_RATE else search.ranking[0]
        )
        chosen = search.margin(search.value_of(move, DEPTH))
        found = features(search.rows, *search.root[:2])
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
    parts = np.split((fitted * UNIT).round().astype(int), STARTS[1:-1])
    rows.learnt_weights()[name] = Weights(*(part.tolist() for part in parts))
    kalah.rows_for.cache_clear()
    oware.oware_rows.cache_clear()


def train(name: str, rounds: int) -> None:
    chance, size = Random(name), STARTS[-1]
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
