from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from parlour.features.members import messages as m
from parlour.features.members.directory import Directory
from parlour.features.members.dismissals import watch_for_dismissals
from parlour.features.members.lock import Locks
from parlour.features.members.sign_ins import sign_in_id
from parlour.features.members.signing_in import SigningIn
from parlour.features.players.account import Account, Blocked, Member, signed_out
from parlour.features.players.feature import ACCOUNT_CHANGES, Players
from parlour.features.players.kind import ORGANISERS, no_such_member
from parlour.features.site.feature import ThisSite
from parlour.refusal import Refusal
from parlour.runtime.records import Records
from parlour.runtime.workers import Workers
from parlour.user_text import player_name
from parlour.web.feature import Feature
from parlour.web.limits import Limits
from parlour.web.pages import page_routes
from parlour.web.session import Session

MAX_BLOCKED = 100


def details_of(member: Member, digest: str) -> m.AccountDetails:
    """`digest` is that of the token which asks."""
    sign_ins = [
        m.SignInRow(sign_in_id(one), one.device, one.created, one.used, one.digest == digest)
        for one in sorted(member.sign_ins, key=lambda one: (one.digest != digest, -one.used))
    ]
    blocked = [m.BlockedRow(one.player, one.name) for one in member.blocked]
    return m.AccountDetails(member.joined, sign_ins, blocked)


class Members(Feature):
    messages = (m.SignedIn, m.AccountDetails)
    routes = page_routes("/sign-in", "/register", "/account")

    def __init__(
        self, site: ThisSite, players: Players, records: Records, workers: Workers, limits: Limits
    ) -> None:
        self._accounts, self._records, self._limits = players.accounts, records, limits
        self.directory = Directory(records, players.accounts)
        records.declare(self.directory)
        self.locks = Locks(records)
        records.declare(self.locks)
        self._signing_in = signing_in = SigningIn(
            site, players.accounts, self.directory, records, workers.passwords, limits
        )
        self.handlers = {
            m.Register: signing_in.register,
            m.SignInRequest: signing_in.sign_in,
            m.SignOut: signing_in.sign_out,
            m.SetPassword: signing_in.set_password,
            m.MyAccount: self._details,
            m.Block: self._block,
            m.DeleteAccount: self._delete_own,
        }

    def start(self) -> None:
        self._records.tasks.keep_running(partial(watch_for_dismissals, self._records))

    async def _details(self, request: m.MyAccount, session: Session) -> m.AccountDetails:
        if (member := (await self._accounts.read(session.player)).member) is None:
            raise signed_out()
        return details_of(member, session.identity.digest)

    async def _block(self, request: m.Block, session: Session) -> None:
        if request.player == session.player:
            raise Refusal("not_allowed", "You can't block yourself.")
        self._limits.spend(ACCOUNT_CHANGES, session.player)
        other = (await self._accounts.read(request.player)).member
        entry = Blocked(request.player, other.username if other else player_name(request.name))

        def decide(member: Member) -> Member:
            others = tuple(one for one in member.blocked if one.player != entry.player)
            if not request.lift and len(others) >= MAX_BLOCKED:
                raise Refusal("limit_reached", "You can block at most 100 players.")
            return replace(member, blocked=others if request.lift else (*others, entry))

        await self._accounts.change_own(session.identity, decide)

    async def _delete_own(self, request: m.DeleteAccount, session: Session) -> None:
        await self._signing_in.confirm(session, request.password)
        await self.delete(session.player)

    async def delete(self, player: str) -> None:
        def decide(account: Account) -> Account:
            if account.member is None:
                raise no_such_member()
            return Account(deleted=True)

        await self.change_role(player, decide)

    async def change_role(self, player: str, decide: Callable[[Account], Account]) -> None:
        """For any change that may make or unmake an organiser. The last one stays."""

        def unless_last(old: Account, has_others: bool = False) -> Account:
            new = decide(old)
            if _is_organiser(old) and not _is_organiser(new) and not has_others:
                raise Refusal("not_allowed", "Make someone else an organiser first.")
            return new

        if not _is_organiser(await self._accounts.read(player)):
            await self._accounts.change(player, unless_last)
            return
        async with self.locks.hold("organisers"):
            has_others = await self._records.store.count(ORGANISERS) > 1
            await self._accounts.change(player, partial(unless_last, has_others=has_others))


def _is_organiser(account: Account) -> bool:
    return account.member is not None and account.member.role == "organiser"
