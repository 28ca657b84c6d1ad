"""Reading an index's records a page at a time: all of them, or from a client's cursor."""

import re
from collections.abc import AsyncIterator

from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.effects import V
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.tasks import gather
from parlour.store.store import Row, Store, id_of

KEYS_AT_ONCE = 100
CURSOR = re.compile(r"(-?[0-9]{1,16})\.([a-z0-9]{1,64})")


async def keys_in(store: Store, index: str) -> AsyncIterator[list[str]]:
    """A page at a time."""
    last: Row | None = None
    while rows := await store.page(index, KEYS_AT_ONCE, last):
        last = rows[-1]
        yield [row.key for row in rows]


def bad_cursor() -> Refusal:
    return TechnicalRefusal("bad_message", "A `cursor` must be the `next` of an earlier answer.")


async def read_page(
    records: Records, kind: Kind[V], index: str, count: int, cursor: str | None
) -> tuple[dict[str, V], str | None]:
    """The values by id, highest score first, and the next page's cursor, which shows an id."""
    place = CURSOR.fullmatch(cursor or "")
    if cursor and not place:
        raise bad_cursor()
    after = Row(int(place[1]), kind.key(place[2])) if place else None
    rows = await records.store.page(index, count + 1, after)
    ids = [id_of(row.key) for row in rows[:count]]
    values = await gather(records.get(kind, one).refresh() for one in ids)
    found = {one: value for one, value in zip(ids, values, strict=True) if value is not None}
    return found, f"{rows[count - 1].score}.{ids[-1]}" if len(rows) > count else None
