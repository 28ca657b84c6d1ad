"""A class or club as a spreadsheet saves it: a row for each person."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from parlour.formats.roster_layout import QUOTED, Layout, Row, by_header, layout_of
from parlour.formats.text import decode_text, label, may_be_wide
from parlour.phrase import Phrase, phrase
from parlour.refusal import Refusal
from parlour.user_text import is_blank

MAX_ROWS = 5000
OTHER_ROWS = 500
"""Room for titles and headers."""
SEPARATORS = "\t;,"
"""In order of preference, since a name may hold a comma."""
REMARK = re.compile(r"# \S")
"""Starts an exporter's comment."""
FENCE = re.compile(r"```\w*")
"""Stands around text that was copied from a chat."""
LOST_LETTERS = re.compile(r"\?\?|\?\w")
"""A spreadsheet writes a question mark for each letter that its code page lacks."""
OTHER_CODE_PAGE = re.compile(r"[^ -~]{3}|[a-z][À-ÞŒŠŸŽ]|[^ -~À-ÖØ-öø-ÿŒœŠšŸŽž‘’“”«»–´·ªº]")
"""What other scripts look like when read as Windows-1252, and no Western name does."""


class RosterRow(NamedTuple):
    number: int
    """As the spreadsheet counts it."""
    name: str
    username: str
    """Either may be empty."""


class RowNote(Struct, frozen=True):
    row: int
    note: Phrase


class Roster(NamedTuple):
    people: list[RosterRow]
    notes: list[RowNote]
    """On each row that is left out or may be misread. Whoever imports must be shown them."""


def read_roster(data: bytes) -> Roster:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("bad_message", "This is a spreadsheet's own file. Save it as CSV first.")
    # Excel reads such a first line as the name of the separator, and counts no row for it.
    text = re.sub(r"\Asep=.\n", "", decode_text(data, "bad_message"))
    tables = [table for separator in SEPARATORS if (table := _table(text, separator)) is not None]
    if not tables:
        raise Refusal("bad_message", "This is not a CSV file, or a quote in it is never closed.")
    table = max(tables, key=_fit)
    if len(table) > MAX_ROWS + OTHER_ROWS:
        raise _too_long()
    rows = [row for row in table if any(row.cells[1:]) or not REMARK.match(row.cells[0])]
    layout = layout_of(rows)
    people = [_person(row, layout.columns) for row in layout.people]
    if not people:
        raise Refusal("bad_message", "This file names nobody.")
    if len(people) > MAX_ROWS:
        raise _too_long()
    _require_legible(people, data)
    return Roster(people, list(_notes(table, layout)))


def _too_long() -> Refusal:
    return Refusal("limit_reached", "A roster may have at most 5,000 rows.")


def _notes(table: Sequence[Row], layout: Layout) -> Iterator[RowNote]:
    people = {row.number for row in layout.people}
    for row in table:
        if row in layout.doubtful:
            note = phrase(
                "“{text}” is taken for a person’s whole name. If it is not, put a header above "
                "the first person, such as “Name”, or “First name” and “Last name”.",
                text=label(_person(row, layout.columns).name, QUOTED),
            )
        elif row.number in people or (layout.header and row.cells == layout.header.cells):
            continue
        else:
            note = phrase(
                "“{text}” is left out. If it is a person, put them under a header such as “Name”.",
                text=label(", ".join(filter(None, row.cells)), QUOTED),
            )
        yield RowNote(row.number, note)


def _require_legible(rows: Sequence[RosterRow], data: bytes) -> None:
    """A list of names is too short to tell its code page from, and a wrong guess makes members."""
    is_unicode = may_be_wide(data) or data.decode(errors="ignore").encode() == data
    for row in rows:
        text = f"{row.name} {row.username}"
        if LOST_LETTERS.search(text) or (not is_unicode and OTHER_CODE_PAGE.search(text)):
            raise Refusal(
                "bad_message",
                "Row {row} has letters that can't be read. Save the spreadsheet as “CSV UTF-8”.",
                row=row.number,
            )


def _table(text: str, separator: str) -> list[Row] | None:
    """The rows that aren't empty."""
    lines = io.StringIO(text)
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    return [
        Row(number, [" ".join(cell.split()) for cell in cells])
        for number, cells in enumerate(rows, 1)
        if not is_blank("".join(cells)) and not FENCE.fullmatch("".join(cells))
    ]


def _fit(table: Sequence[Row]) -> tuple[bool, int]:
    """A separator should split the header, or without one as many rows as it can."""
    layout = by_header(table)
    rows = [layout.header] if layout and layout.header else table
    return layout is not None, sum(len(row.cells) > 1 for row in rows)


def _person(row: Row, columns: dict[str, int]) -> RosterRow:
    given = {column: row.cell(at) for column, at in columns.items()}
    name, first, last = (given.get(column, "") for column in ("name", "first", "last"))
    if not name:
        name = f"{first} {last}"
    elif ("first" in columns) != ("last" in columns) and not _has_words(name, first + last):
        # Beside "Surname" or "First name" alone, "Name" is the other half.
        name = f"{first} {name} {last}"
    return RosterRow(row.number, name.strip(), given.get("username", ""))


def _has_words(name: str, part: str) -> bool:
    return set(part.split()) <= set(name.replace(",", " ").split())
