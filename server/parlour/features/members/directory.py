"""Who has which username.

Making a member takes two commits. The first reserves the username, and carries an effect that
makes the account. So a node that dies between them leaves no username without its member.
"""

from collections.abc import Iterator
from secrets import token_hex
from typing import NamedTuple

from msgspec.structs import replace

from parlour.features.members.usernames import folded, tidy_username
from parlour.features.players.account import Account, Member, admit, already_a_member
from parlour.features.players.effects import AccountDeleted, UsernameGranted
from parlour.features.players.kind import Accounts, no_such_member
from parlour.features.players.tokens import digest_of
from parlour.refusal import Refusal
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored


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

        def reserve(old: Reservation | None) -> Reservation:
            if old is None:
                return wanted
            raise already_a_member() if old.player == wanted.player else name_taken()

        await self._records.get(self, id_for(member.username)).change(reserve)
        await self._admit(wanted.player, member)
        return wanted.player

    async def _admit(self, player: str, member: Member) -> Account:
        """What the effect will do, done now because someone is waiting."""
        return await self._accounts.change(player, lambda account: admit(account, member))

    def effects(
        self, record_id: str, old: Reservation | None, new: Reservation
    ) -> Iterator[Effect]:
        if old is None and new.pending:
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
