"""What goes into the store besides a record's value: its stamp, index rows and effects."""

from collections.abc import Iterator, Mapping
from random import getrandbits
from struct import Struct
from typing import Any, TypeAlias

from parlour.refusal import Refusal
from parlour.runtime.effects import OUTBOX, Effect, V, envelope_for
from parlour.runtime.kind import Kind
from parlour.runtime.stored import pack, unpack
from parlour.store.store import (
    ABSENT,
    NEVER,
    STAMP_SIZE,
    Damaged,
    PartialFailure,
    Store,
    Write,
    id_of,
)

Kinds: TypeAlias = Mapping[str, Kind[Any]]
"""By prefix."""
_pack_stamp = Struct(">QQ").pack


def stamp_for(version: int) -> bytes:
    return _pack_stamp(version, getrandbits(64))


def version_in(stamp: bytes) -> int:
    return int.from_bytes(stamp[:8])


def add_indexes_and_effects(
    write: Write,
    kind: Kind[V],
    kinds: Kinds,
    old: V | None,
    new: V | None,
    with_effects: bool = True,
) -> Write:
    before, after = _index_rows(kind, old), _index_rows(kind, new)
    names = before.keys() | after.keys()
    write.indexes = [
        (name, after.get(name)) for name in names if before.get(name) != after.get(name)
    ]
    was_due, due = (NEVER if value is None else kind.calendar_due(value) for value in (old, new))
    write.calendar = None if due == was_due else due
    if new is not None:
        effects = kind.effects(id_of(write.key), old, new) if with_effects else ()
    else:
        effects = () if old is None else kind.effects_of_deletion(id_of(write.key), old)
    write.alongside = [each for effect in effects for each in _envelopes_for(effect, write, kinds)]
    return write


def _index_rows(kind: Kind[V], value: V | None) -> Mapping[str, int]:
    if value is None:
        return {}
    catalogue = {kind.catalogue: 0} if kind.backed_up and not kind.parent else {}
    return {**catalogue, **kind.indexes(value)}


def _envelopes_for(effect: Effect, cause: Write, kinds: Kinds) -> Iterator[Write]:
    """An envelope for each record that receives the effect. One that nobody receives is free."""
    keys = {
        kind.key(record_id)
        for kind in kinds.values()
        for receiver in kind.receivers
        if isinstance(effect, receiver.effect)
        for record_id in receiver.ids(effect)
    }
    for key in keys:
        envelope = envelope_for(effect, cause.key, version_in(cause.value or ABSENT), key)
        value = stamp_for(1) + pack(envelope)
        yield Write(envelope.key(), ABSENT, value, due=0, indexes=[(OUTBOX, 0)])


async def delete(store: Store, kinds: Kinds, kind: Kind[Any], record_id: str) -> bool:
    """Delete a record and its children, without a cache. False if it was not there."""
    key, found = kind.key(record_id), False
    try:
        while stored := (await store.load([key]))[0]:
            found, value = True, unpack(stored[STAMP_SIZE:], kind.type)
            write = Write(key, stored[:STAMP_SIZE], ABSENT)
            await store.commit([add_indexes_and_effects(write, kind, kinds, value, None)])
    except (Refusal, PartialFailure) as error:
        if isinstance(error, PartialFailure) and not isinstance(error.results[0], Damaged):
            raise
        found = True
        await store.erase(key)  # Without its value, nothing says which indexes list it.
    await delete_children(store, kinds, kind, record_id)
    return found


async def delete_children(store: Store, kinds: Kinds, kind: Kind[Any], record_id: str) -> None:
    for child in kinds.values():
        if child.parent == kind.prefix:
            await delete(store, kinds, child, record_id)
