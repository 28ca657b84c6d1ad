"""Reading, or writing, for all sockets together."""

import asyncio
import logging
from collections.abc import Callable

log = logging.getLogger(__name__)


class LoopBatch:
    """Runs the steps added during one turn of the event loop back to back, in the next.

    A system call leaves the processor's caches cold for the interpreter. So all sockets are read,
    then all that was read is handled, and all frames are made before any is written.
    """

    def __init__(self) -> None:
        self._steps: list[Callable[[], None]] = []

    def add(self, step: Callable[[], None]) -> None:
        if not self._steps:
            asyncio.get_running_loop().call_soon(self._run)
        self._steps.append(step)

    def _run(self) -> None:
        steps, self._steps = self._steps, []
        for step in steps:
            try:
                step()
            except Exception:
                log.exception("A socket failed")
