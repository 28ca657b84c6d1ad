"""Judges the moves of a finished game, one position at a time."""

import math
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from parlour.bots.budget import Budget, OutOfTime, effort
from parlour.bots.deepening import Root
from parlour.bots.engines import ENGINES
from parlour.bots.memory import shared_memory
from parlour.bots.search import TO_THE_END

SECONDS_PER_MOVE = 0.25
"""Only uncompiled engines take so long."""
SLIPS_TO_DECIDE = 4
"""A lead of so many slips is a standing of about 0.75."""
MISTAKE, BLUNDER = 0.25, 0.5
"""By how much a move lowers its maker's standing."""

Grade = Literal["mistake", "blunder"]


class Judgement(Struct, frozen=True):
    """Of one move. Margins are in stones or discs, with the best play from there on."""

    before: float
    """Seat 0's final margin as foreseen before the move."""
    after: float
    standing: tuple[float, float]
    """Those two from -1 to 1, flattening out once the game is as good as decided."""
    exact: bool
    """The search reached the end of the game, so the margins are no guess."""
    best: str
    """The move that was played, if there was no better."""
    grade: Grade | None


class Weighing(NamedTuple):
    best: str
    most: float
    """The mover's final margin after the best move."""
    got: float
    """The same after the move that was played."""
    depth: int


def weigh(game_id: str, state: Any, move: str) -> Weighing:
    engine, memory = ENGINES[game_id], shared_memory()  # Slow at first, so outside the budget.
    search = engine.search(state, Budget(SECONDS_PER_MOVE, effort, engine.review_nodes), memory)
    root = Root(search)
    played = root.find(move)
    best, most, got, depth = played, 0, 0, 0
    with suppress(OutOfTime):
        for reached in root.deepen(proofs=2):
            # Both moves are judged at one depth, or depth alone would make them differ.
            guesses = search.guesses
            got = root.value_of(played, reached, got)
            best, most = root.ranking[0], root.value
            depth = reached if search.guesses == guesses else root.depth
    return Weighing(search.name(best), search.margin(most), search.margin(got), depth)


def standing_of(game_id: str, margin: float) -> float:
    return math.tanh(margin / ENGINES[game_id].slip / SLIPS_TO_DECIDE)


def grade_of(game_id: str, best: float, got: float, *, exact: bool) -> Grade | None:
    """Of a move that leaves its maker the margin `got`."""
    if exact and best != got and best * got <= 0:
        return "blunder"  # However small, it gave away a win or a draw.
    loss = standing_of(game_id, best) - standing_of(game_id, got)
    return "blunder" if loss >= BLUNDER else "mistake" if loss >= MISTAKE else None


def judge_move(game_id: str, state: Any, seat: int, move: str) -> Judgement:
    """Runs in a worker. `state` is the one before the move."""
    best, before, after, depth = weigh(game_id, state, move)
    exact = depth == TO_THE_END
    standing = [standing_of(game_id, margin) for margin in (before, after)]
    sign = -1 if seat else 1
    return Judgement(
        round(sign * before, 1),
        round(sign * after, 1),
        (round(sign * standing[0], 2), round(sign * standing[1], 2)),
        exact,
        best if before > after else move,
        grade_of(game_id, before, after, exact=exact),
    )
