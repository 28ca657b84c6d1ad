"""Making members and their sign-in codes, for the page and for the command line alike."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from parlour.features.members.directory import Directory, Found, name_taken
from parlour.features.members.lock import Locks
from parlour.features.members.sign_ins import new_code, with_code
from parlour.features.members.usernames import checked_username, usernames_for
from parlour.features.moderation.log import ModerationLog
from parlour.features.moderation.people import Person, holder
from parlour.features.organisers.messages import Card
from parlour.features.organisers.roster import Entry, match_roster
from parlour.features.players.account import Member
from parlour.features.players.kind import Accounts
from parlour.formats.roster import RosterRow
from parlour.refusal import Refusal
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.tasks import gather
from parlour.user_text import player_name
from parlour.web.access import Identity, Role

AT_ONCE = 50


class Enrolling:
    """`by` is None for the command line."""

    def __init__(
        self,
        accounts: Accounts,
        directory: Directory,
        locks: Locks,
        log: ModerationLog,
        heartbeat: Heartbeat,
    ) -> None:
        self._accounts, self._directory, self._log = accounts, directory, log
        self._locks, self._now = locks, heartbeat.unix_now

    async def add(self, by: Identity | None, username: str, name: str, role: Role) -> Card:
        username = checked_username(username)
        member = Member(username, player_name(name, username), role, self._now())
        if await self._directory.find(username):
            raise name_taken()
        about = Person("", member.name, username)
        async with self._log.entry(by, "add_member", about, detail=role):
            return await self._make(member)

    async def new_link(self, by: Identity | None, username: str) -> Card:
        found = await self._directory.get(username)
        async with self._log.entry(by, "new_link", holder(found.player, found.account)):
            return await self._new_code(found, keep_others=False)

    async def preview(self, rows: Sequence[RosterRow], namesakes: bool) -> list[Card]:
        return list(map(_without_code, await match_roster(rows, self._directory, namesakes)))

    async def import_roster(
        self, by: Identity | None, rows: Sequence[RosterRow], namesakes: bool
    ) -> list[Card]:
        """Nothing is done unless every row is sound.

        If it is cut short, doing it again ends it. With `namesakes` that adds some people twice.
        """
        async with self._locks.hold("roster") as keep_lock:
            entries, cards = await match_roster(rows, self._directory, namesakes), []
            new = sum(not entry.found for entry in entries)
            await self._log.add(by, "import_roster", detail=new)
            # In a file with new people, a known name may be a namesake's, who must not get a code.
            enrol = partial(self._enrol, renew=not new)
            for start in range(0, len(entries), AT_ONCE):
                await keep_lock()
                cards += await gather(map(enrol, entries[start : start + AT_ONCE]))
        return cards

    async def _enrol(self, entry: Entry, renew: bool) -> Card:
        if (found := entry.found) is None:
            return await self._make_from_roster(entry)
        if renew and found.member.codes and found.member.roster_name:
            # They have not used their card. It may be lost, or may have been handed out already.
            return replace(await self._new_code(found, keep_others=True), by_name=entry.by_name)
        return _without_code(entry)

    async def _make_from_roster(self, entry: Entry) -> Card:
        """If someone has just registered its username, it gets the next, so the import goes on."""
        name, username, others = entry.name, entry.username, usernames_for(entry.username)
        while True:
            try:
                return await self._make(
                    Member(username, name, "member", self._now(), roster_name=name)
                )
            except Refusal as refusal:
                if refusal.code != "name_taken":
                    raise
                username = next(others)

    async def _make(self, member: Member) -> Card:
        code = new_code()
        player = await self._directory.add(with_code(member, code, self._now()))
        return Card(member.username, player, code, member.name, new=True)

    async def _new_code(self, found: Found, *, keep_others: bool) -> Card:
        code, now = new_code(), self._now()
        await self._accounts.change_member(
            found.player, lambda member: with_code(member, code, now, keep_others=keep_others)
        )
        return Card(found.member.username, found.player, code, found.member.name, new=False)


def _without_code(entry: Entry) -> Card:
    if found := entry.found:
        return Card(found.member.username, found.player, None, entry.name, False, entry.by_name)
    return Card(entry.username, None, None, entry.name, new=True)
