"""Judges the moves of a finished game, one position at a time."""

import math
import time
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct

from parlour.bots.budget import Budget, undisturbed
from parlour.bots.engines import ENGINES
from parlour.bots.search import TO_THE_END, OutOfTime

SECONDS_PER_MOVE = 0.25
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


def can_review(game_id: str) -> bool:
    return game_id in ENGINES


def _effort() -> float:
    """Mostly CPU time, so that load costs little depth, but never holding a worker for long."""
    return 0.75 * time.process_time() + 0.25 * time.monotonic()


def judge_move(game_id: str, state: Any, seat: int, move: str) -> Judgement:
    """Runs in a worker. `state` is the one before the move."""
    engine = ENGINES[game_id]
    search = engine.search(state, Budget(SECONDS_PER_MOVE, _effort))
    played = next(known for known in search.ranking if search.name(known) == move)
    best, most, got, depth = played, 0, 0, 0
    with undisturbed(), suppress(OutOfTime):
        for reached in search.deepen():
            # Both moves are judged at one depth, or depth alone would make them differ.
            got = search.value if search.ranking[0] == played else search.value_of(played, reached)
            best, most, depth = search.ranking[0], max(search.value, got), reached

    before, after = search.margin(most), search.margin(got)
    standing = [math.tanh(margin / engine.slip / SLIPS_TO_DECIDE) for margin in (before, after)]
    loss, exact = standing[0] - standing[1], depth == TO_THE_END
    grade: Grade | None = "blunder" if loss >= BLUNDER else "mistake" if loss >= MISTAKE else None
    if exact and before != after and before * after <= 0:
        grade = "blunder"  # However small, it gave away a win or a draw.
    sign = -1 if seat else 1
    return Judgement(
        round(sign * before, 1),
        round(sign * after, 1),
        (round(sign * standing[0], 2), round(sign * standing[1], 2)),
        exact,
        search.name(best) if before > after else move,
        grade,
    )
