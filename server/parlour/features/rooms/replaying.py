"""Work that sets a game up and plays some of its moves."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from parlour.formats.saved_game import find_game
from parlour.runtime.workers import Workers

P = ParamSpec("P")
T = TypeVar("T")
QUICK_PLIES = 20


async def replaying(
    workers: Workers,
    game_id: str,
    plies: int,
    work: Callable[P, T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """Runs `work` in a worker, unless it is slight."""
    if plies <= QUICK_PLIES and not find_game(game_id).slow_setup:
        return work(*args, **kwargs)
    return await workers.rules.run(work, *args, **kwargs)
