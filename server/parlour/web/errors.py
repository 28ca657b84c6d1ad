"""What a client is told of a failure."""

import logging

from msgspec.structs import astuple

from parlour.phrase import phrase
from parlour.refusal import Refusal
from parlour.store.store import Damaged, Unavailable
from parlour.web.limits import RateLimited
from parlour.web.messages import Error

log = logging.getLogger(__name__)
LONGEST_ERROR = 300
GAME_FAILED = phrase("Something went wrong on the server, in this game only. Nothing was lost.")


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
    return Refusal.saying("game_failed", GAME_FAILED)


def error_for(refusal: Refusal, request_id: int | None = None) -> Error:
    wait = refusal.retry_after if isinstance(refusal, RateLimited) else None
    message, key, params = astuple(refusal.phrase)
    key = key and key[:LONGEST_ERROR]  # A plug-in's plain text is its own key.
    return Error(refusal.code, message[:LONGEST_ERROR], wait, key, params, id=request_id)
