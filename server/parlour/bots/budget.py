"""How long a player may think."""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Clock = Callable[[], float]

LONGEST_THOUGHT = 1.0
"""In seconds, however much the clock allows."""


class Budget:
    """On the wall clock in play. A benchmark passes CPU time, so that load weakens nobody."""

    def __init__(self, seconds: float, clock: Clock = time.monotonic) -> None:
        self.seconds = seconds
        self._clock = clock
        self._start = clock()

    def used(self) -> float:
        """The share that is gone: 1 or more when time is up."""
        return (self._clock() - self._start) / self.seconds if self.seconds > 0 else 1.0


@contextmanager
def undisturbed() -> Iterator[None]:
    """Hold off the cycle collector, whose walks through the tables cost a sixth of a search."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
