"""How accounts are stored, indexed and changed."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from parlour.features.players.account import GUEST, Account, Member, admit, is_dismissal, signed_out
from parlour.features.players.effects import (
    AccountDeleted,
    BanChanged,
    ChallengeMade,
    GuestRegistered,
    UsernameGranted,
)
from parlour.features.players.tokens import PLAYER
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.effects import Effect, Receiver
from parlour.runtime.ids import new_id
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.web.access import Identity

MEMBERS, ORGANISERS, SEEN, RESTRICTED = "members", "organisers", "seen", "restricted"
DISMISSED = "dismissed"
KEPT_CHALLENGES, KEPT_OF_ONE = 100, 10
SORTED_BYTES = 6
"""As many of a username's as a score can hold exactly."""


def code_index(digest: str) -> str:
    return f"code:{digest}"


class Accounts(Kind[Account]):
    prefix = "account"
    type = Account

    def __init__(self, records: Records) -> None:
        self._records = records
        self.receivers = (
            Receiver(UsernameGranted, lambda effect: [effect.player], _admit),
            Receiver(ChallengeMade, lambda effect: [effect.player], _note_challenge),
        )

    def record(self, player: str) -> CachedRecord[Account]:
        if not PLAYER.fullmatch(player):
            raise TechnicalRefusal("bad_message", "That is not the id of a person.")
        return self._records.get(self, player)

    async def read(self, player: str) -> Account:
        """As the store has it."""
        return await self.record(player).refresh() or GUEST

    async def change(self, player: str, decide: Callable[[Account], Account]) -> Account:
        def stored(old: Account | None) -> Account | None:
            new = decide(old or GUEST)
            is_needed = new.member or new.deleted or new.banned or new.silenced_until
            return new if is_needed else None

        return await self.record(player).change(stored) or GUEST

    async def change_member(self, player: str, decide: Callable[[Member], Member]) -> None:
        def of_member(account: Account) -> Account:
            if account.member is None:
                raise no_such_member()
            new = decide(account.member)
            return account if new is account.member else replace(account, member=new)

        await self.change(player, of_member)

    async def change_own(self, who: Identity, decide: Callable[[Member], Member]) -> None:
        """Refuses if their sign-in has been ended, though this node may not yet have heard."""

        def if_signed_in(member: Member) -> Member:
            if member.sign_in(who.digest) is None:
                raise signed_out()
            return decide(member)

        await self.change_member(who.player, if_signed_in)

    def prepare(self, old: Account | None, new: Account) -> Account:
        if is_dismissal(old or GUEST, new):
            return replace(new, dismissed=self._records.heartbeat.unix_now())
        return new

    def indexes(self, value: Account) -> dict[str, int]:
        rows = {RESTRICTED: 0} if value.banned or value.silenced_until else {}
        if value.dismissed:
            rows[DISMISSED] = value.dismissed
        if member := value.member:
            rows |= {f"blocked:{one.player}": 0 for one in member.blocked}
            start = member.username.casefold().encode()[:SORTED_BYTES].ljust(SORTED_BYTES, b"\0")
            rows[MEMBERS] = -int.from_bytes(start)  # An index gives its highest scores first.
            rows |= {code_index(code.digest): 0 for code in member.codes}
            if member.role == "organiser":
                rows[ORGANISERS] = 0
            if seen := member.last_seen():
                rows[SEEN] = seen
        return rows

    def effects(self, record_id: str, old: Account | None, new: Account) -> Iterator[Effect]:
        was = old.member if old else None
        if was is None and new.member and new.member.sign_ins:
            yield GuestRegistered(record_id)
        if (old or GUEST).banned != new.banned:
            yield BanChanged(record_id, new_id(), new.member is not None)
        if was and new.deleted:
            yield AccountDeleted(record_id, was.username)

    def calendar_due(self, value: Account) -> int:
        return value.silenced_until or super().calendar_due(value)

    async def when_calendar_due(self, record_id: str, value: Account, unix_now: int) -> None:
        def lift(account: Account) -> Account:
            is_over = 0 < account.silenced_until <= unix_now
            return replace(account, silenced_until=0) if is_over else account

        await self.change(record_id, lift)


def no_such_member() -> Refusal:
    return Refusal("no_such_member", "There is no such member.")


def _admit(player: str, account: Account | None, effect: UsernameGranted) -> Account:
    return admit(account or GUEST, effect.member)


def _note_challenge(player: str, account: Account | None, effect: ChallengeMade) -> Account | None:
    if account is None or account.member is None:
        return account
    known, new = account.member.challenges, effect.challenge
    # Or one challenger could push out everyone else's.
    surplus = [one for one in known if one.challenger == new.challenger][: 1 - KEPT_OF_ONE]
    challenges = (*(one for one in known if one not in surplus), new)[-KEPT_CHALLENGES:]
    return replace(account, member=replace(account.member, challenges=challenges))
