"""Counting the rows above a score, which a B-tree can do only by visiting each of them.

So for a RANKED index, triggers keep a count for each span of scores, at several widths. The rows
above a score are then a sum of at most 256 spans of each width, and the rows of the narrowest.
"""

from parlour.store.store import RANKED

SHIFTS = (8, 16, 24, 32)
"""A span holds the scores that are equal after one of these shifts."""


def _add(row: str, change: int) -> str:
    spans = ", ".join(f"({row}.name, {n}, {row}.score >> {n}, {change})" for n in SHIFTS)
    return (
        f"INSERT INTO spans VALUES {spans} "
        f"ON CONFLICT (name, shift, span) DO UPDATE SET size = size + {change};"
    )


def _drop_empty() -> str:
    place = "name = old.name AND shift = {0} AND span = old.score >> {0}"
    return " ".join(f"DELETE FROM spans WHERE {place.format(n)} AND size = 0;" for n in SHIFTS)


def _trigger(event: str, row: str, body: str) -> str:
    return (
        f"CREATE TRIGGER IF NOT EXISTS spans_after_{event} AFTER {event} ON scores "
        f"WHEN {row}.name GLOB '{RANKED}*' BEGIN {body} END;"
    )


SPANS_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS spans (
    name TEXT, shift INTEGER, span INTEGER, size INTEGER NOT NULL,
    PRIMARY KEY (name, shift, span)) WITHOUT ROWID;
{_trigger("insert", "new", _add("new", 1))}
{_trigger("delete", "old", _add("old", -1) + _drop_empty())}
{_trigger("update", "new", _add("new", 1) + _add("old", -1) + _drop_empty())}
"""


def _spans_above(shift: int, wider: int | None) -> str:
    within = f" AND span < ((?2 >> {wider}) + 1) << {wider - shift}" if wider else ""
    return (
        "(SELECT coalesce(sum(size), 0) FROM spans "
        f"WHERE name = ?1 AND shift = {shift} AND span > ?2 >> {shift}{within})"
    )


COUNT_RANKED = " + ".join(
    [
        "SELECT (SELECT count(*) FROM scores "
        f"WHERE name = ?1 AND score BETWEEN ?2 AND ?2 | {2 ** SHIFTS[0] - 1})",
        *map(_spans_above, SHIFTS, (*SHIFTS[1:], None)),
    ]
)
"""How many rows of the index ?1 have the score ?2 or a higher one."""
