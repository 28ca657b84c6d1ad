"""Notices when the files of an open database are deleted, moved or replaced.

SQLite itself does not: it goes on writing to a deleted file, and reports success.
"""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from parlour.store.sqlite.errors import FileGone


class FileGuard:
    def __init__(self, path: Path) -> None:
        self.node = ""
        """The server's name in its heartbeats, once it has sent one."""
        self._path = path
        names = (Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm"))
        self._opened = {name: name.stat() for name in names if name.exists()}
        self._trusted, self._beats = self._opened[path], self._beats_in_main_file()

    def check(self) -> None:
        """Raises FileGone. It passes again once the same files are back."""
        for name, opened in self._opened.items():
            try:
                found = name.stat()
            except OSError as error:
                raise FileGone(f"{name}: {error.strerror}") from None
            if not os.path.samestat(found, opened):
                raise FileGone(f"{name} is now another file")
            if name == self._path:
                self._check_content(found)

    def _check_content(self, found: os.stat_result) -> None:
        """A file that is copied over ours keeps its inode, so only its content can tell.

        A checkpoint changes the main file too, but never takes this node's last beat back.
        """
        trusted = self._trusted
        is_untouched = found.st_mtime_ns == trusted.st_mtime_ns and found.st_size == trusted.st_size
        if is_untouched or not self.node:
            return
        if (beats := self._beats_in_main_file()) is None:
            return
        own, own_before = beats.get(self.node, 0), (self._beats or {}).get(self.node, 0)
        is_same = own == own_before and (own > 0 or self._beats in (None, beats))
        if not (own > own_before or (is_same and found.st_size >= trusted.st_size)):
            raise FileGone(f"{self._path} was overwritten")
        self._trusted, self._beats = found, beats

    def _beats_in_main_file(self) -> dict[str, int] | None:
        """None if it can't be opened just now, for want of a descriptor for example."""
        try:
            # `immutable` makes SQLite ignore the write-ahead log.
            db = sqlite3.connect(f"{self._path.as_uri()}?immutable=1", uri=True)
        except sqlite3.Error:
            return None
        with closing(db), suppress(sqlite3.Error):
            db.execute("PRAGMA writable_schema = ON")  # A checkpoint may be half done.
            return dict(db.execute("SELECT name, beat FROM nodes"))
        return {}
