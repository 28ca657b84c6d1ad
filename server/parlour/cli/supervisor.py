"""Several server processes on one port."""

import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from types import FrameType

from parlour.web.server import Server

log = logging.getLogger(__name__)
SHORTEST_LIFE = 1.0
"""The least seconds between two starts of a worker, in case it fails each time."""


class SupervisedServer(Server):
    """A worker's server, which heeds only the first signal to stop.

    Ctrl-C and systemd signal every process, and the supervisor passes the signal on as well.
    A plain server would take the second one as an order to skip --drain.
    """

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if not self.should_exit:
            super().handle_exit(sig, frame)


def supervise(count: int, work: Callable[[int], None]) -> None:
    """Keep `work(number)` running in `count` processes, until a signal to stop."""
    signals: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: signals.append(number))

    def start(number: int) -> tuple[BaseProcess, float]:
        process = multiprocessing.get_context("spawn").Process(target=_work, args=(work, number))
        process.start()
        return process, time.monotonic()

    def living() -> list[int]:
        return [process.sentinel for process, _ in workers if process.is_alive()]

    workers = [start(number) for number in range(count)]
    while not signals:
        for number, (process, started) in enumerate(workers):
            if not process.is_alive() and time.monotonic() - started > SHORTEST_LIFE:
                fields = {"worker": number, "status": process.exitcode}
                log.warning("Replacing a worker that died", extra=fields)
                workers[number] = start(number)
        wait(living(), timeout=0.2)
    for process, _ in workers:
        process.terminate()
    while len(signals) == 1 and (draining := living()):
        wait(draining, timeout=0.2)
    for process, _ in workers:
        process.kill()  # Only a second signal leaves any alive. A kill loses nothing.
        process.join()


def _work(work: Callable[[int], None], number: int) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    work(number)


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
