"""Several server processes on one port."""

import logging
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

log = logging.getLogger(__name__)
SHORTEST_LIFE = 1.0
"""Seconds between two starts of one worker, lest one that can't start spin."""


def supervise(count: int, work: Callable[[int], None]) -> None:
    """Keep `work(number)` running in `count` processes, until a signal to stop."""
    stopping = threading.Event()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: stopping.set())

    def start(number: int) -> tuple[BaseProcess, float]:
        process = multiprocessing.get_context("spawn").Process(target=_work, args=(work, number))
        process.start()
        return process, time.monotonic()

    workers = [start(number) for number in range(count)]
    while not stopping.is_set():
        for number, (process, started) in enumerate(workers):
            if not process.is_alive() and time.monotonic() - started > SHORTEST_LIFE:
                fields = {"worker": number, "status": process.exitcode}
                log.warning("Replacing a worker that died", extra=fields)
                workers[number] = start(number)
        wait([process.sentinel for process, _ in workers if process.is_alive()], timeout=0.2)
    for process, _ in workers:
        process.terminate()
    for process, _ in workers:
        process.join()


def _work(work: Callable[[int], None], number: int) -> None:
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    work(number)


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        signal.raise_signal(signal.SIGTERM)
