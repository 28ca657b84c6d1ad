"""Makes room for file descriptors, and notices when the process has run out of them."""

import errno
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

if sys.platform == "linux":
    import fcntl

log = logging.getLogger(__name__)
REMIND_SECONDS = 60
EXPECTED = 32768
CURES = {
    errno.EMFILE: (
        "This process has as many files open as it may, so new connections fail. Raise its limit "
        "(ulimit -n, LimitNOFILE in systemd, ulimits in Compose), or add a node."
    ),
    errno.ENFILE: (
        "This machine has as many files open as it may, so new connections fail. "
        "Raise fs.file-max, or stop the program that holds them."
    ),
}


def grow_descriptor_table() -> None:
    """Linux halts a process with threads for about 10 ms each time that the table doubles."""
    if sys.platform == "linux":
        highest = min(os.sysconf("SC_OPEN_MAX"), EXPECTED) - 1
        with suppress(OSError), Path(os.devnull).open() as any_file:
            os.close(fcntl.fcntl(any_file, fcntl.F_DUPFD, highest))


class Descriptors:
    """uvloop drops a connection that it can't accept, and tells nobody. So this tries for one."""

    def __init__(self) -> None:
        self.are_exhausted = False
        self.shortages = 0
        """How often they have run out."""
        self._remind_at = 0.0

    def check(self) -> None:
        try:
            os.close(os.open(os.devnull, os.O_RDONLY))
            self.are_exhausted = False
        except OSError as error:
            if error.errno not in CURES:
                raise
            self.shortages += not self.are_exhausted
            self.are_exhausted = True
            if monotonic() >= self._remind_at:
                self._remind_at = monotonic() + REMIND_SECONDS
                log.error("%s", CURES[error.errno])
