"""The requests that make, use and end tokens and passwords."""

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
from parlour.web.limits import HEAVY_WORK, Limits, Rate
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
        await self._directory.add(member, who.player)

    async def sign_in(self, request: SignInRequest, session: Session) -> SignedIn:
        self._limits.spend(HEAVY_WORK, session.address)
        if request.code is not None:
            return await self._by_code(sign_ins.code_digest(request.code), request.device)
        if request.username is None or request.password is None:
            raise TechnicalRefusal(
                "bad_message", "Give a `username` and a `password`, or a `code`."
            )
        found = await self._directory.find(request.username)
        known = found.member.password_hash if found else ""
        name_id = id_for(tidy_username(request.username) or "")
        is_right = await self._guesses.is_right(request.password, known, name_id, session.address)
        if not (found and is_right):
            raise bad_credentials()
        require_not_banned(found.account)
        token = new_sign_in_token(found.player)
        sign_in = self._new_sign_in(digest_of(token), request.device)

        def decide(member: Member) -> Member:
            if member.password_hash != known:
                raise bad_credentials()
            return sign_ins.with_sign_in(member, sign_in)

        await self._accounts.change_member(found.player, decide)
        return SignedIn(token)

    async def _by_code(self, digest: str, device: str) -> SignedIn:
        if not (rows := await self._store.page(code_index(digest), 1)):
            raise sign_ins.bad_code()
        player, now = id_of(rows[0].key), self._now()
        require_not_banned(await self._accounts.read(player))
        token = new_sign_in_token(player)
        sign_in = self._new_sign_in(digest_of(token), device, by_code=True)
        await self._accounts.change_member(
            player, lambda old: sign_ins.with_sign_in(sign_ins.use_code(old, digest, now), sign_in)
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
        if not await self._guesses.is_right(*guess):
            raise Refusal("bad_credentials", "That is not your present password.")
