"""Turns a batch of writes into one call of commit.lua."""

from collections.abc import Container, Sequence

import msgspec
from msgspec import Struct

from parlour.store.redis import keys as names
from parlour.store.redis.calls import Call, Script
from parlour.store.store import ABSENT, NEVER, RECEIPTS_OUTLAST, Write

COMMIT = Script("commit")
COMMIT_WHEN_FULL = Script("commit", allow_oom=True)
ALL_DONE: list[list[int]] = [[], []]
"""The reply when no write was refused, and none is left to publish."""


class Extras(Struct, omit_defaults=True):
    """What a write does besides setting a value and adding to a log. Numbers count from 1."""

    after: int = 0
    """It happens if the write of this number did, whatever its own stamp."""
    scores: list[tuple[int, str, int | None]] = []
    """The number of a sorted set in KEYS, a member, and its score or None."""
    receipts_key: int = 0
    receipts: Sequence[str] = ()
    unless: str = ""
    """It is refused if the record has this receipt."""
    keep_receipts: int = 0
    log: Sequence[int] = ()
    """The numbers of entries in ARGV."""


def needs_no_memory(write: Write) -> bool:
    """True for a deletion or a new due time. A full Redis has to take those, to get room again."""
    return not write.value and not write.alongside


def commit_call(batch: Sequence[Write], db: int, listening: Container[str], publish: bool) -> Call:
    """Writes that go `alongside` others are numbered after all those of the batch."""
    writes, extras = list(batch), dict[int, Extras]()
    for number, write in enumerate(batch, 1):
        for other in write.alongside:
            writes.append(other)
            extras[len(writes)] = Extras(after=number)
    records, logs, channels, own = [], [], [], []
    more_keys: list[str] = []
    more_entries: list[bytes] = []

    def number_of(key: str) -> int:
        more_keys.append(key)
        return 2 * len(writes) + len(more_keys)

    for number, write in enumerate(writes, 1):
        topic, record, log, channel = names.names_for(write.key, db)
        deletes = write.value == ABSENT
        records.append(record)
        # While a slot moves, naming a key that doesn't exist delays the write. So an unused log
        # is not named.
        logs.append(log if write.entry or write.log or deletes else record)
        channels.append(channel)
        own.append("1" if topic in listening else "0")
        if write.due is not None or write.calendar is not None or write.indexes or deletes:
            changes = _score_changes(names.prefix_of(topic), write)
            scores = [(number_of(name), write.key, score) for name, score in changes]
            extras.setdefault(number, Extras()).scores = scores
        if write.receipt or write.receipts or deletes:
            extra = extras.setdefault(number, Extras())
            extra.receipts_key = number_of(names.receipts_key(record))
            extra.receipts = [write.receipt] if write.receipt else write.receipts
            extra.unless, extra.keep_receipts = write.receipt, RECEIPTS_OUTLAST
        if write.log:
            first = 4 + 4 * len(writes) + len(more_entries)
            extras.setdefault(number, Extras()).log = [*range(first, first + len(write.log))]
            more_entries += write.log
    script = COMMIT_WHEN_FULL if all(map(needs_no_memory, batch)) else COMMIT
    return script(
        [*records, *logs, *more_keys],
        "".join(own),
        msgspec.json.encode(extras),
        int(publish),
        *channels,
        *[write.expected for write in writes],
        *[b"=" if write.value is None else write.value for write in writes],
        *[write.entry for write in writes],
        *more_entries,
    )


def _score_changes(prefix: str, write: Write) -> list[tuple[str, int | None]]:
    changes = [(names.index_key(prefix, index), score) for index, score in write.indexes]
    due = NEVER if write.value == ABSENT else write.due
    for name, time in ((names.due_key(prefix), due), (names.calendar_key(prefix), write.calendar)):
        if time is not None:
            changes.append((name, None if time == NEVER else time))
    return changes
