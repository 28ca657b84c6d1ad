"""Turns a batch of writes into one call of commit.lua."""

from collections.abc import Container, Sequence

import msgspec
from msgspec import Struct

from parlour.store.redis import keys as names
from parlour.store.redis.calls import Call, Script, Word
from parlour.store.store import ABSENT, NEVER, RECEIPTS_OUTLAST, STARTS, Write, topic_of

COMMIT = Script("commit")
COMMIT_WHEN_FULL = Script("commit", allow_oom=True)
FIXED_ARGUMENTS = 4
KEEP = b"="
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


def commit_call(
    batch: Sequence[Write], db: int, listening: Container[str], publish: bool, is_only_node: bool
) -> Call:
    """Writes that go `alongside` others are numbered after all those of the batch.

    With `is_only_node` the script asks who listens to STARTS, and not to each record's topic. It
    then publishes nothing: if another node has started, it returns the writes as unpublished.
    """
    writes = list(batch)
    records, logs, channels, own = [], [], [], ""
    changes: list[Word] = []
    extras: dict[int, Extras] = {}
    for number, write in enumerate(writes, 1):
        topic, record, log, channel = names.names_for(write.key, db)
        value, entry = write.value, write.entry
        records.append(record)
        # While a slot moves, naming a key that doesn't exist delays the write. So an unused log
        # is not named.
        logs.append(log if entry or write.log or value == ABSENT else record)
        if not is_only_node:
            channels.append(channel)
            own += "1" if topic in listening else "0"
        changes += (write.expected, KEEP if value is None else value, entry)
        sets_scores = write.due is not None or write.calendar is not None or write.indexes
        if sets_scores or not value or write.receipt or write.receipts or write.log:
            extras.setdefault(number, Extras())
        if write.alongside:
            for other in write.alongside:
                writes.append(other)
                extras[len(writes)] = Extras(after=number)
    if is_only_node:
        channels, own, publish = [names.channel_of(STARTS, db)], "1", False
    keys, arguments = records + logs, [*changes, *channels]
    for number, extra in extras.items():
        _fill_in(extra, writes[number - 1], keys, arguments)
    as_json = msgspec.json.encode(extras) if extras else b""
    script = COMMIT_WHEN_FULL if extras and all(map(needs_no_memory, batch)) else COMMIT
    return script(keys, len(writes), as_json, int(publish), own, *arguments)


def _fill_in(extra: Extras, write: Write, keys: list[str], arguments: list[Word]) -> None:
    """What it points at is added to `keys` and `arguments`."""
    topic, deletes = topic_of(write.key), write.value == ABSENT
    for name, score in _score_changes(names.prefix_of(topic), write):
        keys.append(name)
        extra.scores.append((len(keys), write.key, score))
    if write.receipt or write.receipts or deletes:
        keys.append(names.receipts_key(names.record_key(write.key)))
        extra.receipts_key = len(keys)
        extra.receipts = [write.receipt] if write.receipt else write.receipts
        extra.unless, extra.keep_receipts = write.receipt, RECEIPTS_OUTLAST
    if write.log:
        first = FIXED_ARGUMENTS + len(arguments) + 1
        extra.log = [*range(first, first + len(write.log))]
        arguments += write.log


def _score_changes(prefix: str, write: Write) -> list[tuple[str, int | None]]:
    changes = [(names.index_key(prefix, index), score) for index, score in write.indexes]
    due = NEVER if write.value == ABSENT else write.due
    for name, time in ((names.due_key(prefix), due), (names.calendar_key(prefix), write.calendar)):
        if time is not None:
            changes.append((name, None if time == NEVER else time))
    return changes
