"""Where a roster has its people: as its header says, or else by a guess that is never silent."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from parlour.formats.text import label
from parlour.refusal import Refusal

ROWS_ABOVE_HEADER = 10
COLUMNS_TRIED = 10
QUOTED = 60
FEW_GROUPS = 8
"""First names repeat too in a long list, but there are more of them."""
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
OTHER_HALF = re.compile(r"^$|name|nom|apellido|first|last", re.IGNORECASE)
"""A heading that is none of those, but may stand above the rest of a name."""
TITLE = re.compile(
    r"\b(club|class|classe|clase|roster|members|pupils|students|year|grade|school|école|colegio"
    r"|liste|lista|curso|total|نادي|قائمة|الصف|names?|printed|page \d+)\b|名簿|クラブ"
    r"|^(boys|girls)$|:$|^#[a-z]",
    re.IGNORECASE,
)
"""What a title, a footer or a formula's error often has, and a name hardly ever."""
NO_NAME = re.compile(r"\W*(\d.*)?|[A-Z]{1,3}-?\d\S*|[^\s@]+@\S+|(?i:year|classe?|grade|form) \d.*")
"""An empty cell, a number, a date, an id, an e-mail address, or a class such as 5b or Year 7."""
LIST_MARK = re.compile(
    r"^(\(?\d+[.)．）、] ?|(\d+ ?)?[-–*] |#\d+ |[a-z]\) |[•·・☐□] ?)(?=[^\W\d].)"
)
"""A running number or a bullet, but not the start of a class such as 5.B or 7-Oak."""
DIGIT = re.compile(r"\d")


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return LIST_MARK.sub("", self.cells[column]) if column < len(self.cells) else ""


class Layout(NamedTuple):
    columns: dict[str, int]
    """The place of each of HEADINGS that it has."""
    header: Row | None
    people: Sequence[Row]
    doubtful: Sequence[Row] = ()
    """Of the people, those who may be a title or have only a part of their name."""


def layout_of(table: Sequence[Row]) -> Layout:
    layout = by_header(table) or _by_guess(table)
    if header := layout.header:
        _require_one_list(header, layout.columns)
        return layout._replace(doubtful=layout.doubtful or _halves(header, layout)[:1])
    return layout


def _require_one_list(header: Row, columns: dict[str, int]) -> None:
    """A sheet for printing may have two lists side by side."""
    for at in columns.values():
        if header.cells.count(header.cells[at]) > 1:
            raise Refusal(
                "bad_message",
                "Row {row} has the heading “{text}” twice. "
                "Put everyone in one list, or rename the column that isn’t theirs.",
                row=header.number,
                text=label(header.cells[at], QUOTED),
            )


def _halves(header: Row, layout: Layout) -> list[Row]:
    """The people named by one word, beside an unread column that may have the rest."""
    read = [at for column, at in layout.columns.items() if column != "username"]
    if len(read) != 1:
        return []
    (at,) = read
    unread = {max(0, at - 1), at + 1} - set(layout.columns.values())
    beside = [other for other in unread if OTHER_HALF.search(header.cell(other))]
    return [
        row
        for row in layout.people
        if " " not in (name := row.cell(at))
        and any(_may_be_name(row.cell(other), name) for other in beside)
    ]


def by_header(table: Sequence[Row]) -> Layout | None:
    for at, row in enumerate(table[:ROWS_ABOVE_HEADER]):
        words = ["".join(filter(str.isalnum, cell.casefold())) for cell in row.cells]
        columns = {
            column: words.index(heading)
            for column, headings in HEADINGS.items()
            for heading in reversed(headings.split())
            if heading in words
        }
        if columns:
            # A list of several pages repeats its header.
            people = [one for one in table[at:] if one.cells != row.cells]
            # A title such as "Names" may stand above the running numbers.
            names = [one.cell(columns["name"]) for one in people] if "name" in columns else []
            are_numbers = names and all(name[:1].isdigit() for name in names)
            return Layout(columns, row, people, people[:1] if are_numbers else ())
    return None


def _by_guess(table: Sequence[Row]) -> Layout:
    """The names are in the first column that can hold them."""
    column = _column_of_names(table)
    words = [row.cell(column).casefold().removesuffix("s") for row in table]
    for at, word in enumerate(words[:ROWS_ABOVE_HEADER]):
        if word in VAGUE_HEADINGS and words.count(word) == 1:
            return Layout({"name": column}, table[at], table[at + 1 :])
    named = [row for row in table if not NO_NAME.fullmatch(row.cell(column))]
    if not named:  # A class may go by numbers alone.
        people = [row for row in table if row.cell(column)]
        return Layout({"name": column}, None, people, people[:1])
    people = [row for row in named if not _is_title(row, column)]
    if 2 * len(people) < len(named):  # Then such words belong to the names.
        people = named
    doubtful = _perhaps_split(people, column)[:1] + _odd_first_row(people, table)
    doubtful += _perhaps_header(people, column)
    return Layout({"name": column}, None, people, doubtful)


def _column_of_names(table: Sequence[Row]) -> int:
    """A row with one cell may be a title, so those have no say."""
    rows = [row for row in table if any(row.cells[1:])]
    if len(rows) == 1 and len(table) > 2:
        return 0  # That one is a title with a comma.
    for column in range(COLUMNS_TRIED):
        if 2 * sum(not NO_NAME.fullmatch(row.cell(column)) for row in rows) > len(rows):
            return column
    return 0


def _is_title(row: Row, column: int) -> bool:
    before_brackets = row.cell(column).partition("(")[0]
    return bool(TITLE.search(before_brackets))


def _perhaps_split(people: Sequence[Row], column: int) -> list[Row]:
    """The rows in which a later cell may be a name too. Refuses if it is as likely to be one."""
    later = {row.number: _later_name(row, column) for row in people}
    rows = [row for row in people if later[row.number]]
    names, others = [row.cell(column) for row in rows], [later[row.number] for row in rows]
    longer = sum(a.count(" ") > b.count(" ") for a, b in zip(names, others, strict=True))
    look_whole = 2 * longer > len(rows)
    are_groups = _repeat(others) and (look_whole or len(set(others)) <= FEW_GROUPS)
    if are_groups and not _repeat(names):
        # After a first name alone, a few shared surnames look just like houses.
        return [] if 2 * sum(" " in name for name in names) > len(names) else rows
    if look_whole or not rows:
        return rows
    raise Refusal(
        "bad_message",
        "Row {row} may have a name in more than one column. "
        "Add a header, such as “Name”, or “First name” and “Last name”.",
        row=rows[0].number,
    )


def _repeat(cells: Sequence[str]) -> bool:
    """As houses and teachers do, and whole names don't."""
    return 3 * len(set(cells)) <= 2 * len(cells)


def _later_name(row: Row, column: int) -> str:
    later = row.cells[column + 1 :]
    return next((cell for cell in later if _may_be_name(cell, row.cell(column))), "")


def _may_be_name(cell: str, beside: str) -> bool:
    """One letter is a sex or a mark, and lower case a username, unless the name is so too."""
    is_unlike = len(cell) == 1 < len(beside) or (cell.islower() and not beside.islower())
    return not (is_unlike or DIGIT.search(cell) or NO_NAME.fullmatch(cell))


def _odd_first_row(people: Sequence[Row], table: Sequence[Row]) -> list[Row]:
    """It may be a title if a wider gap follows, or its digits are where no others are."""
    if len(people) < 2:
        return []
    first, *rest = (
        [at for at, cell in enumerate(row.cells) if DIGIT.search(cell)] for row in people
    )
    gap, *gaps = (b.number - a.number for a, b in pairwise(table[table.index(people[0]) :]))
    stands_apart = gap > min(gaps, default=1)
    return [people[0]] if stands_apart or first not in rest else []


def _perhaps_header(people: Sequence[Row], column: int) -> list[Row]:
    """One word at the top may be a heading that HEADINGS lacks. It looks just like a first name."""
    first, *rest = people
    name = first.cell(column)
    is_listed = name != first.cells[column] or any(map(DIGIT.search, first.cells))
    return [first] if rest and " " not in name and not is_listed else []
