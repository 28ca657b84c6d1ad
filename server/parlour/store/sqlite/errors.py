"""What SQLite's errors mean for the host."""

import errno
import sqlite3

from parlour.store import problems
from parlour.store.problems import Problem

BY_CODE = {
    sqlite3.SQLITE_CORRUPT: problems.DAMAGED,
    sqlite3.SQLITE_NOTADB: problems.DAMAGED,
    sqlite3.SQLITE_FULL: problems.DISK_FULL,
    sqlite3.SQLITE_IOERR: problems.DISK_FULL,  # This is what an exhausted quota gives.
    sqlite3.SQLITE_BUSY: problems.LOCKED,
    sqlite3.SQLITE_READONLY: problems.NOT_WRITABLE,
    sqlite3.SQLITE_CANTOPEN: problems.NOT_WRITABLE,
    sqlite3.SQLITE_PERM: problems.NOT_WRITABLE,
}


class FileGone(sqlite3.Error):
    """The open file is no longer the one at its path, so what is written to it would be lost."""


class CutShort(sqlite3.Error):
    """The file ends inside a page. SQLite would read zeros for the rest, and say nothing."""

    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


def diagnose(error: sqlite3.Error | OSError) -> Problem:
    if isinstance(error, OSError):
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        return problems.DISK_FULL if is_full else problems.NOT_WRITABLE
    if isinstance(error, FileGone):
        return problems.FILE_GONE
    # The low byte of an extended result code is its primary code.
    return BY_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, problems.REFUSED)


def is_damage(error: sqlite3.Error) -> bool:
    return diagnose(error) is problems.DAMAGED
