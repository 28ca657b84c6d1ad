"""How long a player may think."""

import math
import time
from collections.abc import Callable

Clock = Callable[[], float]

LONGEST_THOUGHT = 1.0
"""In seconds, however much the clock allows."""


class OutOfTime(Exception):
    pass


class Budget:
    """On the wall clock in play. A benchmark passes CPU time, so that load weakens nobody."""

    def __init__(
        self, seconds: float, clock: Clock = time.monotonic, nodes: float = math.inf
    ) -> None:
        self.seconds = seconds
        self._clock, self._nodes = clock, nodes
        self._start = clock()

    def used(self, nodes: int = 0) -> float:
        """The share that is gone: 1 or more when the time or the nodes are up."""
        share = (self._clock() - self._start) / self.seconds if self.seconds > 0 else 1.0
        return max(share, nodes / self._nodes)


def effort() -> float:
    """Mostly CPU time, so that load costs little depth, but never holding a worker for long."""
    return 0.75 * time.process_time() + 0.25 * time.monotonic()
