"""What the socket and the HTTP routes share."""

import logging
from collections import Counter
from dataclasses import dataclass, field

from parlour.live.node import Node
from parlour.live.table import GAME_FAILED
from parlour.rooms.refusal import Refusal
from parlour.store.store import Unavailable
from parlour.web.limits import Limits
from parlour.web.peers import Peers
from parlour.web.rounds import Round

log = logging.getLogger(__name__)


@dataclass
class Site:
    node: Node
    limits: Limits
    peers: Peers
    classic_stones: int
    draining: bool = False
    reading: Round = field(default_factory=Round)
    writing: Round = field(default_factory=Round)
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
