"""The embedded store: one file, for one server."""

from parlour.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
