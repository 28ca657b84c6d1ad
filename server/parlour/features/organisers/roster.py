"""Which of a roster's people are members already, and which usernames the others get."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from parlour.features.members.directory import Directory, Found
from parlour.features.members.usernames import checked_username, folded, usernames_for
from parlour.formats.roster import RosterRow
from parlour.refusal import Refusal
from parlour.user_text import MAX_NAME, printable

READ_AT_ONCE = 100
NAMED_AT_MOST = 50


class Entry(NamedTuple):
    name: str
    username: str
    found: Found | None


class BadRows(Exception):
    def __init__(self, problems: dict[int, Refusal]) -> None:
        self.problems = dict(sorted(problems.items())[:NAMED_AT_MOST])
        self.refusal = Refusal(
            "bad_message",
            "Nobody was added, since {count, plural, one {# row} other {# rows}} can't be used.",
            count=len(problems),
        )


async def match_roster(rows: Sequence[RosterRow], directory: Directory) -> list[Entry]:
    """In the order of the rows. Raises BadRows."""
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

    namesakes: dict[str, list[RosterRow]] = {}
    for row in open_rows:
        namesakes.setdefault(folded(row.name), []).append(row)
    # Namesakes take a name's usernames in the order of their rows, so each import agrees.
    choices = {name: usernames_for(alike[0].name) for name, alike in namesakes.items()}
    while tries := [
        (name, _next_unused(choices[name], used)) for name in namesakes for _ in namesakes[name]
    ]:
        members = await _find(directory, [username for _, username in tries])
        for (name, username), found in zip(tries, members, strict=True):
            if found is None or folded(found.member.roster_name) == name:
                row = namesakes[name].pop(0)
                entries[row.number] = Entry(row.name, username, found)
            else:
                used.discard(folded(username))  # It may be that of someone with a similar name.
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


def _next_unused(choices: Iterator[str], used: set[str]) -> str:
    username = next(one for one in choices if folded(one) not in used)
    used.add(folded(username))
    return username


async def _find(directory: Directory, usernames: Sequence[str]) -> list[Found | None]:
    found: list[Found | None] = []
    for start in range(0, len(usernames), READ_AT_ONCE):
        found += await asyncio.gather(*map(directory.find, usernames[start : start + READ_AT_ONCE]))
    return found
