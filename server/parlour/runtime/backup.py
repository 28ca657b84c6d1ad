"""Records of every kind, taken out of a store and put into one, beside any running server."""

from collections.abc import AsyncIterator, Sequence

from msgspec import Struct

from parlour.runtime.effects import OUTBOX
from parlour.runtime.kind import ALL_RECORDS
from parlour.runtime.stored import pack, unpack, unreadable
from parlour.runtime.writes import Kinds, add_consequences, stamp_for, version_in
from parlour.store.store import ABSENT, STAMP_SIZE, Row, Store, Write, id_of

PAGE = 100
COMMAND = "archive"
"""The name under which a command sends its one beat. It is no node."""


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


async def service_time(store: Store) -> int:
    """Ask only once: repeated beats would run the clocks of a store that no node is serving."""
    return (await store.beat(COMMAND)).now


async def keys_in(store: Store, index: str) -> AsyncIterator[list[str]]:
    """A page at a time."""
    last: Row | None = None
    while rows := await store.page(index, PAGE, last):
        last = rows[-1]
        yield [row.key for row in rows]


def catalogues(kinds: Kinds) -> list[str]:
    """The outbox is last, so that it has each effect that a receiver read earlier may lack."""
    names = {ALL_RECORDS, *(kind.catalogue for kind in kinds.values())}
    return sorted(names, key=lambda name: (name == OUTBOX, name))


async def take_out(store: Store, kinds: Kinds, keys: Sequence[str], now: int) -> list[SavedRecord]:
    """Those records and their children."""
    children = [
        kind.key(id_of(key))
        for kind in kinds.values()
        for key in keys
        if kind.backed_up and kind.parent == key.partition(":")[0]
    ]
    found = [
        key for key, stamp in zip(children, await store.stamps(children), strict=True) if stamp
    ]
    saved = []
    for key in (*keys, *found):
        stored, log, receipts = await store.dump(key)
        if stored:
            saved.append(
                SavedRecord(key, version_in(stored), now, stored[STAMP_SIZE:], log, receipts)
            )
    return saved


async def put_in(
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
    return add_consequences(write, kind, kinds, None, value)
