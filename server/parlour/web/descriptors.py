"""Notices when the process has run out of file descriptors."""

import errno
import logging
import os
from time import monotonic

log = logging.getLogger(__name__)
REMIND_SECONDS = 60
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
