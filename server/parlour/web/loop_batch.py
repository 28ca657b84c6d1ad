"""Reading, or writing, for all sockets together."""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)
Step = Callable[[], None]


class LoopBatch:
    """Runs the steps added during one turn of the event loop back to back, in the next.

    A system call leaves the processor's caches cold for the interpreter. So all sockets are read,
    then all that was read is handled, and all frames are made before any is written.
    """

    def __init__(self) -> None:
        self.add: Callable[[Step], None] = self._add_first

    def _add_first(self, step: Step) -> None:
        steps = [step]
        self.add = steps.append  # Each move adds three, so the rest are spared a call in Python.
        asyncio.get_running_loop().call_soon(self._run, steps)

    def _run(self, steps: list[Step]) -> None:
        self.add = self._add_first
        for step in steps:
            try:
                step()
            except Exception:
                log.exception("A socket failed")
