"""How long a player may think."""

import time
from collections.abc import Callable

Clock = Callable[[], float]


class Budget:
    """On the wall clock in play. A benchmark passes CPU time, so that load weakens nobody."""

    def __init__(self, seconds: float, clock: Clock = time.monotonic) -> None:
        self._seconds = seconds
        self._clock = clock
        self._start = clock()

    def used(self) -> float:
        """The share that is gone: 1 or more when time is up."""
        return (self._clock() - self._start) / self._seconds if self._seconds > 0 else 1.0
