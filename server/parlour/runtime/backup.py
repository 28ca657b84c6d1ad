"""Records of every kind, taken out of a store and put into one, beside any running server."""

from collections.abc import AsyncIterator, Sequence
from typing import Any

from msgspec import Struct

from parlour.refusal import Refusal
from parlour.runtime.effects import OUTBOX, Envelope
from parlour.runtime.kind import ALL_RECORDS, Kind
from parlour.runtime.paging import keys_in
from parlour.runtime.stored import pack, unpack, unreadable
from parlour.runtime.writes import Kinds, add_indexes_and_effects, stamp_for, version_in
from parlour.store.store import (
    ABSENT,
    STAMP_SIZE,
    Damaged,
    PartialFailure,
    Store,
    Write,
    id_of,
)

PAGE = 100
ON_DAMAGED_PAGE = "It is on a damaged part of the file."
COMMAND = "archive"
"""The name under which a restore sends its one beat."""


class SavedRecord(Struct, frozen=True, omit_defaults=True):
    """The values are not decoded, so a plug-in's games need not be installed."""

    key: str
    version: int
    now: int
    """The service time at which it was read."""
    value: bytes
    log: Sequence[bytes] = ()
    receipts: Sequence[str] = ()

    @property
    def prefix(self) -> str:
        return self.key.partition(":")[0]


async def start_service_time(store: Store) -> int:
    """Call it only once: repeated beats would run the clocks of a store that no node is serving."""
    return (await store.beat(COMMAND)).now


def catalogues(kinds: Kinds) -> list[str]:
    """In the order in which to read them.

    Rooms come after the records that receive their effects, which are thus never ahead of them.
    The outbox is last, so that it has each effect that a receiver lacked when it was read.
    """
    names = {ALL_RECORDS, *(kind.catalogue for kind in kinds.values())}
    return sorted(names, key=lambda name: (name == OUTBOX, name != ALL_RECORDS, name))


async def keys_to_read(
    store: Store, kinds: Kinds, names: Sequence[str]
) -> AsyncIterator[list[str]]:
    """The keys in those catalogues, a page at a time, even if the store's file is damaged."""
    for name in names:
        given: set[str] = set()
        try:
            async for keys in keys_in(store, name):
                given.update(keys)
                yield keys
        except Damaged:
            listed = tuple(f"{k.prefix}:" for k in kinds.values() if _is_listed(k, name))
            rest = sorted(
                key for key in await store.salvage_keys() - given if key.startswith(listed)
            )
            for start in range(0, len(rest), PAGE):
                yield rest[start : start + PAGE]


def _is_listed(kind: Kind[Any], catalogue: str) -> bool:
    return kind.catalogue == catalogue and kind.backed_up and not kind.parent


async def load_sound(store: Store, keys: Sequence[str]) -> Sequence[bytes | Damaged]:
    """Like `store.load`, but a damaged record gives its error in place of its value."""
    try:
        return await store.load(keys)
    except PartialFailure as failure:
        if not all(isinstance(result, bytes | Damaged) for result in failure.results):
            raise
    await store.salvage_keys()  # The values may be sound, and only the index of keys damaged.
    try:
        return await store.load(keys)
    except PartialFailure as failure:
        return failure.results


async def export_records(
    store: Store, kinds: Kinds, keys: Sequence[str], now: int | None, versions: dict[str, int]
) -> tuple[list[SavedRecord], dict[str, str]]:
    """Those records and their children; and for each key that can't be read, the reason.

    `versions` collects those of all that one backup has read. A damaged store may lack `now`.
    """
    children = [
        kind.key(id_of(key))
        for kind in kinds.values()
        for key in keys
        if kind.backed_up and kind.parent == key.partition(":")[0]
    ]
    wanted, saved, unread = [*keys, *children], [], {}
    for key, found in zip(wanted, await load_sound(store, wanted), strict=True):
        try:
            stored, log, receipts = await store.dump(key) if found else (ABSENT, [], [])
            if stored and await _belongs(store, kinds, key, stored, versions):
                versions[key] = version_in(stored)
                value, kind = stored[STAMP_SIZE:], kinds.get(key.partition(":")[0])
                time = now or (kind.last_service_time(unpack(value, kind.type)) if kind else 0)
                record = SavedRecord(key, version_in(stored), time, value, log, receipts)
                # This raises for a record that would make a restore refuse the whole file.
                if write_for(record, kinds, time):
                    saved.append(record)
        except Damaged:
            if key in keys or key in await store.salvage_keys():  # Most children don't exist.
                unread[key] = ON_DAMAGED_PAGE
        except Refusal as refusal:
            unread[key] = refusal.message
    return saved, unread


async def _belongs(
    store: Store, kinds: Kinds, key: str, stored: bytes, versions: dict[str, int]
) -> bool:
    """False for an effect whose cause the backup lacks, or whose receiver has been deleted."""
    if not key.startswith(f"{OUTBOX}:"):
        return True
    envelope = unpack(stored[STAMP_SIZE:], Envelope)
    sender, receiver = await load_sound(store, [envelope.sender, envelope.receiver])
    kind = kinds.get(envelope.sender.partition(":")[0])
    if (
        sender
        and kind
        and kind.backed_up
        and versions.get(envelope.sender, 0) < envelope.sender_version
    ):
        return False
    try:
        has_receipt = await store.has_receipt(envelope.receiver, envelope.receipt)
    except Damaged:  # The backup lacks that receipt, so a restore would apply the effect again.
        return envelope.delivered is None
    return bool(receiver) or not has_receipt


async def restore_records(
    store: Store, kinds: Kinds, records: Sequence[SavedRecord], now: int
) -> list[tuple[str, bool]]:
    """Each record's prefix, and whether it was added. One that the store has is left as it is."""
    writes = [(saved.prefix, write) for saved in records if (write := write_for(saved, kinds, now))]
    added = await store.commit([write for _, write in writes])
    return [(prefix, done) for (prefix, _), done in zip(writes, added, strict=True)]


def write_for(saved: SavedRecord, kinds: Kinds, now: int) -> Write | None:
    """Raises Refusal if it can't be read."""
    if (kind := kinds.get(saved.prefix)) is None:
        raise unreadable(f"a record of the kind {saved.prefix[:40]!a}")
    # Each store has its own service time, and the wait in a backup is charged to nobody.
    value = kind.restored(unpack(saved.value, kind.type), now - saved.now)
    if value is None:
        return None
    stored, due = stamp_for(saved.version) + pack(value), kind.due(id_of(saved.key), value, now)
    write = Write(saved.key, ABSENT, stored, due=due, log=saved.log, receipts=saved.receipts)
    return add_indexes_and_effects(write, kind, kinds, None, value, with_effects=False)
