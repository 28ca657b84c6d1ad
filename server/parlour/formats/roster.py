"""A class or club as a spreadsheet saves it: a row for each person."""

import csv
import io
import re
from collections.abc import Sequence
from typing import NamedTuple

from parlour.formats.text import decode_text, may_be_wide
from parlour.refusal import Refusal
from parlour.user_text import is_blank

MAX_ROWS = 5000
SEPARATORS = "\t;,"
"""In order of preference, since a name may hold a comma."""
ROWS_ABOVE_HEADER = 10
REMARK = re.compile(r"# \S|```")
"""Starts an exporter's comment, or the fence around text that was copied from a chat."""
LOST_LETTERS = re.compile(r"\?\?|\?\w")
"""A spreadsheet writes a question mark for each letter that its code page lacks."""
OTHER_CODE_PAGE = re.compile(r"[^ -~]{3}|[a-z][À-ÞŒŠŸŽ]|[^ -~À-ÖØ-öø-ÿŒœŠšŸŽž‘’“”«»–´·ªº]")
"""What other scripts look like when read as Windows-1252, and no Western name does."""
HEADINGS = {
    "name": "fullname name names displayname studentname pupilname "
    "nomcomplet nometprénom nombrecompleto nombreyapellidos 名前 氏名 الاسم",
    "first": "firstname givenname forename prénom prenom nombre",
    "last": "lastname surname familyname nom nomdefamille apellido apellidos",
    "username": "username login identifiant nomdutilisateur usuario nombredeusuario ユーザー名 "
    "اسمالمستخدم",
}
"""In lower case, with letters alone, and in order of preference."""
VAGUE_HEADINGS = {"student", "pupil", "member", "player", "élève", "alumno", "生徒", "الطالب"}
"""They head the names only where no column is plainer, and in the plural too."""
TITLE = re.compile(
    r"\b(club|class|classe|clase|roster|members|pupils|students|year|grade|school|école|colegio"
    r"|liste|lista|curso|(19|20)\d\d|نادي|قائمة|الصف)\b|名簿|クラブ|\d年",
    re.IGNORECASE,
)
"""What a list's title often has, and a name hardly ever."""
NUMBER_OR_CLASS = re.compile(r"\d+[.)]?|\d\d? ?[A-Za-z]")


class RosterRow(NamedTuple):
    number: int
    """As the spreadsheet counts it."""
    name: str
    username: str
    """Either may be empty."""


def read_roster(data: bytes) -> list[RosterRow]:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("bad_message", "This is a spreadsheet's own file. Save it as CSV first.")
    # Excel reads such a first line as the name of the separator, and counts no row for it.
    text = re.sub(r"\Asep=.\n", "", decode_text(data, "bad_message"))
    tables = [table for separator in SEPARATORS if (table := _table(text, separator)) is not None]
    if not tables:
        raise Refusal("bad_message", "This is not a CSV file, or a quote in it is never closed.")
    table = max(tables, key=_fit)
    columns, start = _header(table) or _without_header(table)
    rows = [_row(number, cells, columns) for number, cells in table[start:]]
    if not rows:
        raise Refusal("bad_message", "This file names nobody.")
    if len(rows) > MAX_ROWS:
        raise Refusal("limit_reached", "A roster may have at most 5,000 rows.")
    _require_legible(rows, data)
    return rows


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


Table = list[tuple[int, list[str]]]
"""The rows that aren't empty, with their numbers."""
Layout = tuple[dict[str, int], int]
"""Each known column's place, and the first row of people."""


def _table(text: str, separator: str) -> Table | None:
    lines = io.StringIO(text)
    try:
        rows = list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return None
    return [
        (number, [" ".join(cell.split()) for cell in cells])
        for number, cells in enumerate(rows, 1)
        if not is_blank("".join(cells)) and (any(cells[1:]) or not REMARK.match(cells[0]))
    ]


def _fit(table: Table) -> tuple[bool, int]:
    """A separator should split the header, or without one as many rows as it can."""
    _, start = _header(table) or ({}, 0)
    return start > 0, sum(len(cells) > 1 for _, cells in (table[start - 1 : start] or table))


def _header(table: Table) -> Layout | None:
    for at, (_, cells) in enumerate(table[:ROWS_ABOVE_HEADER]):
        words = ["".join(filter(str.isalpha, cell.casefold())) for cell in cells]
        columns = {
            column: words.index(heading)
            for column, headings in HEADINGS.items()
            for heading in reversed(headings.split())
            if heading in words
        }
        if columns:
            return columns, at + 1
    return None


def _without_header(table: Table) -> Layout:
    """The names come first, or after a running number or a class such as 5b."""
    numbered = sum(
        bool(NUMBER_OR_CLASS.fullmatch(cells[0])) and any(cells[1:2]) for _, cells in table
    )
    column = int(numbered > 0 and 2 * numbered >= len(table) - 1)
    words = ["".join(cells[column : column + 1]).casefold().removesuffix("s") for _, cells in table]
    for at, word in enumerate(words[:ROWS_ABOVE_HEADER]):
        if word in VAGUE_HEADINGS and words.count(word) == 1:
            return {"name": column}, at + 1
    return {"name": column}, _title_rows(table, column)


def _title_rows(table: Table, column: int) -> int:
    """A gap or a short row alone proves nothing, and a person must not be left out."""
    # A running number may look like a year.
    names = ("".join(cells[column : column + 1]) or cells[0] for _, cells in table)
    titled = [bool(TITLE.search(name)) for name in names]
    if all(titled):
        return 0
    count = titled.index(False)
    if 0 < count <= ROWS_ABOVE_HEADER and not any(titled[count:]):
        return count
    (number, first), *rest = table
    stands_apart = len(rest) > 1 and rest[0][0] > number + 1 and not any(first[1:])
    return int(stands_apart and all(any(cells[1:]) for _, cells in rest))


def _row(number: int, cells: Sequence[str], columns: dict[str, int]) -> RosterRow:
    given = {column: cells[at] for column, at in columns.items() if at < len(cells)}
    name, first, last = (given.get(column, "") for column in ("name", "first", "last"))
    if not name:
        name = f"{first} {last}"
    elif ("first" in columns) != ("last" in columns) and not _has_words(name, first + last):
        # Beside "Surname" or "First name" alone, "Name" is the other half.
        name = f"{first} {name} {last}"
    return RosterRow(number, name.strip(), given.get("username", ""))


def _has_words(name: str, part: str) -> bool:
    return set(part.split()) <= set(name.replace(",", " ").split())
