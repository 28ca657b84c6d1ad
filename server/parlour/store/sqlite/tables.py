"""The schema, and the statements on it. The caller opens a transaction around each method."""

import sqlite3
import time
from typing import Any

from parlour.store.sqlite.ranks import COUNT_RANKED, SPANS_SCHEMA
from parlour.store.store import (
    ABSENT,
    FORMAT,
    LOG_PART,
    LOWEST_SCORE,
    NEVER,
    NODE_MEMORY,
    OUTAGE,
    RANKED,
    RECEIPTS_OUTLAST,
    STAMP_SIZE,
    Beat,
    Row,
    Write,
)

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS records (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS log (
    key TEXT, stamp BLOB, entry BLOB NOT NULL, PRIMARY KEY (key, stamp)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS due (key TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS due_by_time ON due (time);
CREATE TABLE IF NOT EXISTS calendar (key TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS calendar_by_time ON calendar (time);
CREATE TABLE IF NOT EXISTS receipts (
    key TEXT, receipt TEXT, expires INTEGER, PRIMARY KEY (key, receipt)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS receipts_by_expiry ON receipts (expires) WHERE expires IS NOT NULL;
CREATE TABLE IF NOT EXISTS scores (
    name TEXT, key TEXT, score INTEGER NOT NULL, PRIMARY KEY (name, key)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS scores_in_order ON scores (name, score);
CREATE TABLE IF NOT EXISTS heartbeat (
    one INTEGER PRIMARY KEY CHECK (one = 1), wall INTEGER NOT NULL, service INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS nodes (name TEXT PRIMARY KEY, beat INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS erased (key TEXT PRIMARY KEY) WITHOUT ROWID;
{SPANS_SCHEMA}
PRAGMA user_version = {FORMAT};
COMMIT;
"""
LAST_TABLE = "spans"
"""A file that has it has the whole schema."""


def unix_now() -> int:
    return time.time_ns() // 1_000_000


class Tables:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.execute = db.execute

    def column(self, query: str, *args: object) -> list[Any]:
        return [value for (value,) in self.execute(query, args)]

    def value(self, key: str) -> bytes:
        row = self.execute("SELECT value FROM records WHERE key = ?", (key,)).fetchone()
        return row[0] if row else ABSENT

    def log(self, key: str) -> list[bytes]:
        return self.column("SELECT entry FROM log WHERE key = ? ORDER BY stamp", key)

    def log_part(self, key: str, first: bytes) -> list[tuple[bytes, bytes]]:
        """Stamps and entries, from the stamp `first`."""
        query = "SELECT stamp, entry FROM log WHERE key = ? AND stamp >= ? ORDER BY stamp LIMIT ?"
        return self.execute(query, (key, first, LOG_PART)).fetchall()

    def receipts(self, key: str) -> list[str]:
        return self.column("SELECT receipt FROM receipts WHERE key = ? ORDER BY receipt", key)

    def has_receipt(self, key: str, receipt: str) -> bool:
        query = "SELECT 1 FROM receipts WHERE key = ? AND receipt = ?"
        return bool(self.column(query, key, receipt))

    def compare_and_write(self, write: Write) -> bool:
        if self.value(write.key)[:STAMP_SIZE] != write.expected:
            return False
        if write.receipt and self.has_receipt(write.key, write.receipt):
            return False
        self._write(write)
        for other in write.alongside:
            self._write(other)
        return True

    def _write(self, write: Write) -> None:
        key, execute = write.key, self.execute
        for receipt in [write.receipt] if write.receipt else write.receipts:
            execute("REPLACE INTO receipts VALUES (?, ?, NULL)", (key, receipt))
        if write.value == ABSENT:
            for table in ("records", "log", "due"):
                execute(f"DELETE FROM {table} WHERE key = ?", (key,))
            now = unix_now()
            execute("UPDATE receipts SET expires = ? WHERE key = ?", (now + RECEIPTS_OUTLAST, key))
            execute("DELETE FROM receipts WHERE expires < ?", (now,))
        elif write.value:
            execute(
                "INSERT INTO records VALUES (?, ?) "
                "ON CONFLICT (key) DO UPDATE SET value = excluded.value",
                (key, write.value),
            )
            # The log is in the order of its stamps, and restored entries get those of version 0.
            for number, entry in enumerate(write.log):
                execute(
                    "INSERT INTO log VALUES (?, ?, ?)", (key, number.to_bytes(STAMP_SIZE), entry)
                )
            if write.entry:
                stamp = write.value[:STAMP_SIZE]
                execute("INSERT INTO log VALUES (?, ?, ?)", (key, stamp, write.entry))
        for table, due in (("due", write.due), ("calendar", write.calendar)):
            if due == NEVER:
                execute(f"DELETE FROM {table} WHERE key = ?", (key,))
            elif due is not None:
                execute(f"REPLACE INTO {table} VALUES (?, ?)", (key, due))
        for name, score in write.indexes:
            if score is None:
                execute("DELETE FROM scores WHERE name = ? AND key = ?", (name, key))
            else:
                # Not REPLACE, whose deletion fires no trigger.
                execute(
                    "INSERT INTO scores VALUES (?, ?, ?) "
                    "ON CONFLICT (name, key) DO UPDATE SET score = excluded.score",
                    (name, key, score),
                )

    def page(self, index: str, count: int, after: Row | None) -> list[Row]:
        query = (
            "SELECT score, key FROM scores WHERE name = ? AND (score, key) < (?, ?) "
            "ORDER BY score DESC, key DESC LIMIT ?"
        )
        args = (index, *(after or Row(1 - LOWEST_SCORE, "")), count)
        return [Row(*row) for row in self.execute(query, args)]

    def rank(self, index: str, key: str) -> int | None:
        found = self.column("SELECT score FROM scores WHERE name = ? AND key = ?", index, key)
        if not found:
            return None
        ties = "SELECT count(*) FROM scores WHERE name = ? AND score = ? AND key >= ?"
        return self.count(index, found[0] + 1) + int(self.column(ties, index, found[0], key)[0])

    def count(self, index: str, at_least: int) -> int:
        query = "SELECT count(*) FROM scores WHERE name = ? AND score >= ?"
        is_ranked = index.startswith(RANKED)
        return int(self.column(COUNT_RANKED if is_ranked else query, index, at_least)[0])

    def service_time(self, wall: int) -> int:
        row = self.execute("SELECT wall, service FROM heartbeat").fetchone()
        if row is None or None in row:  # Zeros read as nulls.
            return self.last_beat() or wall
        before, service = map(int, row)
        return service + (wall - before if 0 <= wall - before <= OUTAGE else 0)

    def last_beat(self) -> int | None:
        return self.column("SELECT max(beat) FROM nodes")[0] or None

    def beat(self, node: str) -> Beat:
        wall = unix_now()
        service = self.service_time(wall)
        self.execute("REPLACE INTO heartbeat VALUES (1, ?, ?)", (wall, service))
        self.execute("REPLACE INTO nodes VALUES (?, ?)", (node, service))
        self.execute("DELETE FROM nodes WHERE beat < ?", (service - NODE_MEMORY,))
        last_beats = dict(self.execute("SELECT name, beat FROM nodes").fetchall())
        # A command beside the server may write at any time, and sends no notification.
        return Beat(service, frozenset([node]), last_beats, wall, news_lost=service)
