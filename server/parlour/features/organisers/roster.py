"""Which of a roster's people are members already, and which usernames the others get."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from parlour.features.members.directory import Directory, Found
from parlour.features.members.usernames import checked_username, folded, usernames_for
from parlour.formats.roster import RosterRow
from parlour.refusal import Refusal
from parlour.runtime.tasks import gather
from parlour.user_text import MAX_NAME, printable

READ_AT_ONCE = 100
NAMED_AT_MOST = 50


class Entry(NamedTuple):
    name: str
    username: str
    found: Found | None
    by_name: bool = False


class BadRows(Exception):
    def __init__(self, problems: dict[int, Refusal]) -> None:
        self.problems = dict(sorted(problems.items())[:NAMED_AT_MOST])
        self.refusal = Refusal(
            "bad_message",
            "Nobody was added, since {count, plural, one {# row} other {# rows}} can't be used.",
            count=len(problems),
        )


class _Stem:
    """The rows that draw on one run of usernames, such as ada.li, ada.li2 and so on."""

    def __init__(self, usernames: Iterator[str]) -> None:
        self._usernames = usernames
        self.rows: dict[str, list[RosterRow]] = {}
        """By name: those that are not known to be members."""
        self.free: list[str] = []

    def add(self, row: RosterRow) -> None:
        self.rows.setdefault(folded(row.name), []).append(row)

    def new_rows(self) -> list[RosterRow]:
        return sorted(row for alike in self.rows.values() for row in alike)

    def to_try(self, used: set[str]) -> list[str]:
        """It looks one further than it must, since a deleted member may have left a gap."""
        waiting = sum(map(len, self.rows.values()))
        unused = (one for one in self._usernames if folded(one) not in used)
        usernames = list(islice(unused, max(0, waiting + 1 - len(self.free)) if waiting else 0))
        used.update(map(folded, usernames))
        return usernames


async def match_roster(
    rows: Sequence[RosterRow], directory: Directory, namesakes: bool
) -> list[Entry]:
    """In the order of the rows. With `namesakes`, only a username matches. Raises BadRows."""
    problems: dict[int, Refusal] = {}
    entries: dict[int, Entry] = {}
    used: set[str] = set()
    given, open_rows = list[RosterRow](), list[RosterRow]()
    for row in rows:
        try:
            row = _checked(row, used)
        except Refusal as refusal:
            problems[row.number] = refusal
        else:
            (given if row.username else open_rows).append(row)
    for row, found in zip(given, await _find(directory, [r.username for r in given]), strict=True):
        if found and row.name and not _has_name(found, row.name):
            problems[row.number] = Refusal("name_taken", "Another member has that username.")
        entries[row.number] = Entry(row.name or row.username, row.username, found)
    if problems:
        raise BadRows(problems)

    stems: dict[str, _Stem] = {}
    for row in open_rows:
        first = folded(next(usernames_for(row.name)))
        stems.setdefault(first, _Stem(usernames_for(row.name))).add(row)
    while tries := [(stem, name) for stem in stems.values() for name in stem.to_try(used)]:
        members = await _find(directory, [username for _, username in tries])
        for (stem, username), found in zip(tries, members, strict=True):
            if found is None:
                stem.free.append(username)
            elif not namesakes and (alike := stem.rows.get(folded(found.member.roster_name))):
                row = alike.pop(0)
                entries[row.number] = Entry(row.name, username, found, by_name=True)
    for stem in stems.values():
        for row, username in zip(stem.new_rows(), stem.free, strict=False):
            entries[row.number] = Entry(row.name, username, None)
    return [entries[row.number] for row in rows]


def _checked(row: RosterRow, used: set[str]) -> RosterRow:
    name = printable(row.name, "name", MAX_NAME)
    if not (name or row.username):
        raise Refusal("bad_message", "It has no name.")
    username = checked_username(row.username) if row.username else ""
    if folded(username) in used:
        raise Refusal("name_taken", "An earlier row has the same username.")
    if username:
        used.add(folded(username))
    return RosterRow(row.number, name, username)


def _has_name(found: Found, name: str) -> bool:
    return folded(name) in (folded(found.member.name), folded(found.member.roster_name))


async def _find(directory: Directory, usernames: Sequence[str]) -> list[Found | None]:
    found: list[Found | None] = []
    for start in range(0, len(usernames), READ_AT_ONCE):
        found += await gather(map(directory.find, usernames[start : start + READ_AT_ONCE]))
    return found
