"""Who has which username.

Making a member takes two commits. The first reserves the username, and carries an effect that
makes the account. So a node that dies between them leaves no username without its member.
"""

from collections.abc import Iterator
from secrets import token_hex
from typing import NamedTuple

from msgspec.structs import replace

from parlour.features.members.usernames import folded, tidy_username, usernames_for
from parlour.features.players.account import Account, Member, admit, already_a_member
from parlour.features.players.effects import AccountDeleted, UsernameGranted
from parlour.features.players.kind import MEMBERS, Accounts, no_such_member
from parlour.features.players.tokens import digest_of
from parlour.refusal import Refusal
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.paging import keys_in
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.runtime.tasks import gather
from parlour.store.store import id_of


class Reservation(Stored, frozen=True):
    player: str
    pending: Member | None = None
    """Until the account is known to have it."""


class Found(NamedTuple):
    player: str
    account: Account
    member: Member


def id_for(username: str) -> str:
    return digest_of(folded(username))[:32]


def name_taken() -> Refusal:
    return Refusal("name_taken", "That username is taken.")


class Directory(Kind[Reservation]):
    prefix = "username"
    type = Reservation
    catalogue = "usernames"  # A backup reads these after the accounts, as it does effects' senders.

    def __init__(self, records: Records, accounts: Accounts) -> None:
        self._records, self._accounts = records, accounts
        self.receivers = (Receiver(AccountDeleted, lambda end: [id_for(end.username)], _free),)

    async def find(self, username: str) -> Found | None:
        name = tidy_username(username)
        if not (name and (reserved := await self._records.get(self, id_for(name)).refresh())):
            return None
        account = await self._accounts.read(reserved.player)
        member = account.member
        if member is None and not account.deleted and reserved.pending:
            account = await self._admit(reserved.player, reserved.pending)
            member = account.member
        is_theirs = member and folded(member.username) == folded(name)
        return Found(reserved.player, account, member) if member and is_theirs else None

    async def get(self, username: str) -> Found:
        if found := await self.find(username):
            return found
        raise no_such_member()

    async def add(self, member: Member, player: str | None = None) -> str:
        """Without a `player`, it makes a new one. Returns their id."""
        wanted = Reservation(player or token_hex(16), member)

        async def reserve(old: Reservation | None) -> Reservation:
            # A restore can leave a username whose account is deleted or missing.
            if old is None or not (old.pending or (await self._accounts.read(old.player)).member):
                return wanted
            raise already_a_member() if old.player == wanted.player else name_taken()

        await self._records.get(self, id_for(member.username)).change(reserve)
        await self._admit(wanted.player, member)
        return wanted.player

    async def _admit(self, player: str, member: Member) -> Account:
        """What the effect will do, done now because someone is waiting."""
        return await self._accounts.change(player, lambda account: admit(account, member))

    async def repair(self) -> dict[str, str]:
        """After a restore: gives each member their username, or another if it is someone else's.

        A backup reads usernames after accounts, so it lacks that of a member who was deleted in
        between. Returns the new usernames by the old.
        """
        renamed: dict[str, str] = {}
        async for keys in keys_in(self._records.store, MEMBERS):
            for change in await gather(self._repair(id_of(key)) for key in keys):
                renamed |= change
        return renamed

    async def _repair(self, player: str) -> dict[str, str]:
        member = (await self._accounts.read(player)).member
        if member is None or await self._claim(member.username, player):
            return {}
        others = usernames_for(member.username)
        while not await self._claim(username := next(others), player):
            pass
        await self._accounts.change_member(player, lambda old: replace(old, username=username))
        return {member.username: username}

    async def _claim(self, username: str, player: str) -> bool:
        record = self._records.get(self, id_for(username))
        held = await record.refresh() or await record.change(lambda old: old or Reservation(player))
        return held is not None and held.player == player

    def effects(
        self, record_id: str, old: Reservation | None, new: Reservation
    ) -> Iterator[Effect]:
        if new.pending and not (old and old.pending):
            yield UsernameGranted(new.player, new.pending)

    def effect_answered(
        self, value: Reservation, effect: Effect, *, accepted: bool
    ) -> Reservation | None:
        assert isinstance(effect, UsernameGranted)
        if value.player != effect.player or value.pending is None:
            return value
        return replace(value, pending=None) if accepted else None


def _free(record_id: str, value: Reservation | None, effect: AccountDeleted) -> Reservation | None:
    return None if value and value.player == effect.player else value
