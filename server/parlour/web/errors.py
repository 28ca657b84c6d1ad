"""What a client is told of a failure."""

import logging

from parlour.refusal import Refusal
from parlour.store.store import Damaged, Unavailable

log = logging.getLogger(__name__)
GAME_FAILED = "Something went wrong on the server, in this game only. Nothing was lost."


def refusal_for(error: Exception) -> Refusal:
    """An unforeseen failure is logged, and not described."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Damaged):
        return Refusal("unavailable", "This is on a damaged part of the store. Tell the host.")
    if isinstance(error, Unavailable):
        return Refusal(
            "unavailable",
            "The server can't use its store just now. That may or may not have worked.",
        )
    log.error("A request failed", exc_info=error)
    return Refusal("game_failed", GAME_FAILED)
