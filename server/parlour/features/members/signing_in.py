"""The requests that make, use and end tokens and passwords."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from parlour.features.members import sign_ins
from parlour.features.members.directory import Directory, id_for, name_taken
from parlour.features.members.guesses import Guesses, bad_credentials
from parlour.features.members.messages import (
    Register,
    SetPassword,
    SignedIn,
    SignInRequest,
    SignOut,
)
from parlour.features.members.passwords import checked_password, hashed
from parlour.features.members.usernames import checked_username, tidy_username
from parlour.features.players.account import (
    Member,
    SignIn,
    already_a_member,
    require_not_banned,
    signed_out,
)
from parlour.features.players.feature import ACCOUNT_CHANGES
from parlour.features.players.kind import Accounts, code_index
from parlour.features.players.tokens import digest_of, new_sign_in_token
from parlour.features.site.feature import ThisSite
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.records import Records
from parlour.runtime.workers import Pool
from parlour.store.store import id_of
from parlour.user_text import UNNAMED, printable
from parlour.web.limits import HEAVY_WORK, Limits, Rate, RateLimited
from parlour.web.session import Session

REGISTRATIONS = Rate("Too many new members from your network.", 200, 200 / 3600)
MAX_DEVICE = 60


class SigningIn:
    def __init__(
        self,
        site: ThisSite,
        accounts: Accounts,
        directory: Directory,
        records: Records,
        pool: Pool,
        limits: Limits,
    ) -> None:
        self._site, self._accounts, self._directory = site, accounts, directory
        self._store, self._now = records.store, records.heartbeat.unix_now
        self._pool, self._limits, self._guesses = pool, limits, Guesses(limits, pool)

    def _new_sign_in(self, digest: str, device: str, *, by_code: bool = False) -> SignIn:
        device = printable(device, "name", MAX_DEVICE)
        return SignIn(digest, self._now(), self._now(), device, by_code)

    async def register(self, request: Register, session: Session) -> None:
        who = session.identity
        if who.member:
            raise already_a_member()
        if not (await self._site.settings()).registration:
            raise Refusal("not_allowed", "Registration is closed. Ask an organiser to add you.")
        username, password = checked_username(request.username), checked_password(request.password)
        sign_in = self._new_sign_in(who.digest, request.device)
        self._limits.spend(HEAVY_WORK, session.address)
        if found := await self._directory.find(username):
            raise already_a_member() if found.player == who.player else name_taken()
        self._limits.spend(REGISTRATIONS, session.address)
        name = username if who.name == UNNAMED else who.name
        password_hash = await self._pool.run(hashed, password)
        member = Member(username, name, "member", self._now(), password_hash, (sign_in,))
        device = sign_ins.device_digest(who.player, request.device_key)
        await self._directory.add(sign_ins.with_device(member, device), who.player)

    async def sign_in(self, request: SignInRequest, session: Session) -> SignedIn:
        if request.code is not None:
            self._limits.spend(HEAVY_WORK, session.address)
            return await self._by_code(sign_ins.code_digest(request.code), request)
        if request.username is None or request.password is None:
            raise TechnicalRefusal(
                "bad_message", "Give a `username` and a `password`, or a `code`."
            )
        found = await self._directory.find(request.username)
        known, device = "", ""
        if found:
            known = found.member.password_hash
            digest = sign_ins.device_digest(found.player, request.device_key)
            device = digest if digest in found.member.known_devices else ""
        name_id = id_for(tidy_username(request.username) or "")
        self._pay_for_hashing(session.address, name_id if device else "")
        guess = (request.password, known, name_id, session.address, device)
        if not (await self._guesses.is_right(*guess) and found):
            raise bad_credentials()
        require_not_banned(found.account)

        def unless_changed(member: Member) -> Member:
            if member.password_hash != known:
                raise bad_credentials()
            return member

        return await self._give_token(found.player, request, unless_changed)

    def _pay_for_hashing(self, address: str, own_name_id: str) -> None:
        """A known device has its member's allowance first, which the neighbours can't use up."""
        if own_name_id:
            with suppress(RateLimited):
                return self._limits.spend(ACCOUNT_CHANGES, own_name_id)
        return self._limits.spend(HEAVY_WORK, address)

    async def _by_code(self, digest: str, request: SignInRequest) -> SignedIn:
        if not (rows := await self._store.page(code_index(digest), 1)):
            raise sign_ins.bad_code()
        player, now = id_of(rows[0].key), self._now()
        require_not_banned(await self._accounts.read(player))
        return await self._give_token(
            player, request, lambda member: sign_ins.use_code(member, digest, now)
        )

    async def _give_token(
        self, player: str, request: SignInRequest, prove: Callable[[Member], Member]
    ) -> SignedIn:
        token, by_code = new_sign_in_token(player), request.code is not None
        sign_in = self._new_sign_in(digest_of(token), request.device, by_code=by_code)
        device = sign_ins.device_digest(player, request.device_key)
        await self._accounts.change_member(
            player,
            lambda old: sign_ins.with_device(sign_ins.with_sign_in(prove(old), sign_in), device),
        )
        return SignedIn(token)

    async def sign_out(self, request: SignOut, session: Session) -> None:
        who = session.identity

        def stays(one: SignIn) -> bool:
            if request.sign_in is None:
                return one.digest != who.digest and not request.everywhere
            return sign_ins.sign_in_id(one) != request.sign_in and not request.everywhere

        await self._accounts.change_own(who, lambda member: sign_ins.keep_sign_ins(member, stays))

    async def set_password(self, request: SetPassword, session: Session) -> None:
        who, password = session.identity, checked_password(request.password)
        self._limits.spend(ACCOUNT_CHANGES, who.player)
        await self.confirm(session, request.old)
        password_hash = await self._pool.run(hashed, password)

        def decide(member: Member) -> Member:
            member = sign_ins.keep_sign_ins(member, lambda one: one.digest == who.digest)
            return replace(member, password_hash=password_hash, codes=())

        await self._accounts.change_own(who, decide)

    async def confirm(self, session: Session, password: str | None) -> None:
        """For what someone who finds a signed-in browser should not be able to do."""
        member = (await self._accounts.read(session.player)).member
        if member is None or (sign_in := member.sign_in(session.identity.digest)) is None:
            raise signed_out()
        if sign_in.by_code:
            return
        guess = (password or "", member.password_hash, id_for(member.username), session.address)
        if not await self._guesses.is_right(*guess, known_device=sign_in.digest):
            raise Refusal("bad_credentials", "That is not your present password.")
