"""Which of a roster's people are members already, and which usernames the others get."""

from collections.abc import Container, Sequence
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

    def __init__(self, name: str) -> None:
        self.first = folded(next(usernames_for(name)))
        self._usernames = usernames_for(name)
        self.rows: dict[str, list[RosterRow]] = {}
        """By name: those that are not known to be members."""
        self.free: list[str] = []

    def add(self, row: RosterRow) -> None:
        self.rows.setdefault(folded(row.name), []).append(row)

    def new_rows(self) -> list[RosterRow]:
        return sorted(row for alike in self.rows.values() for row in alike)

    def to_try(self, used: set[str], firsts: Container[str]) -> list[str]:
        """It looks one further than it must, since a deleted member may have left a gap.

        It leaves each stem its first username: pupil.12 is for "Pupil 12", not a second "Pupil 1".
        """

        def is_available(username: str) -> bool:
            key = folded(username)
            return key not in used and (key == self.first or key not in firsts)

        waiting = sum(map(len, self.rows.values()))
        wanted = max(0, waiting + 1 - len(self.free)) if waiting else 0
        usernames = list(islice(filter(is_available, self._usernames), wanted))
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
        stem = _Stem(row.name)
        stems.setdefault(stem.first, stem).add(row)
    # Runs of usernames can cross, so one stem may come upon another's member.
    by_name = {name: alike for stem in stems.values() for name, alike in stem.rows.items()}
    while tries := [(stem, name) for stem in stems.values() for name in stem.to_try(used, stems)]:
        tries.sort(key=lambda one: len(one[1]))  # So that namesakes are met in the order of entry.
        members = await _find(directory, [username for _, username in tries])
        for (stem, username), found in zip(tries, members, strict=True):
            if found is None:
                stem.free.append(username)
            elif not namesakes and (alike := by_name.get(folded(found.member.roster_name))):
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
