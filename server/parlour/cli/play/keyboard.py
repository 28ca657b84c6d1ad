"""Typed lines, for an event loop."""

import asyncio
import sys
from contextlib import suppress
from threading import Thread

from parlour.cli.play.screen import MAX_LINE


def typed_lines() -> "asyncio.Queue[str | None]":
    """Ends with None. A plain thread, since an executor's would hold up the exit."""
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str | None](maxsize=1)

    def read() -> None:
        # Unbuffered, as Python can't shut down while a thread holds the buffer's lock.
        source = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
        with suppress(Exception):  # The loop has closed.
            while line := source.readline(4 * MAX_LINE):
                text = line.decode(sys.stdin.encoding, "replace")
                asyncio.run_coroutine_threadsafe(lines.put(text), loop).result()
            asyncio.run_coroutine_threadsafe(lines.put(None), loop)

    Thread(target=read, daemon=True).start()
    return lines
