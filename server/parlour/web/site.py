"""What the socket and the HTTP routes share."""

import logging
from collections import Counter
from dataclasses import dataclass, field

from parlour.live.node import Node
from parlour.live.table import GAME_FAILED
from parlour.refusal import Refusal
from parlour.store.store import Unavailable
from parlour.web.limits import Limits
from parlour.web.loop_batch import LoopBatch
from parlour.web.peers import Peers

log = logging.getLogger(__name__)


@dataclass
class Site:
    node: Node
    limits: Limits
    peers: Peers
    classic_stones: int
    draining: bool = False
    reading: LoopBatch = field(default_factory=LoopBatch)
    writing: LoopBatch = field(default_factory=LoopBatch)
    errors: Counter[str] = field(default_factory=Counter)
    """How many of each code sockets have been sent."""


def refusal_for(error: Exception) -> Refusal:
    """What to tell the client of any failure. An unforeseen one is logged, and not described."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, Unavailable):
        return Refusal("unavailable", "The store did not answer. That may or may not have worked.")
    log.error("A request failed", exc_info=error)
    return Refusal("game_failed", GAME_FAILED)
