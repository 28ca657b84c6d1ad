from secrets import token_hex

from msgspec.structs import replace

from parlour.features.players.account import GUEST, identity_of, require_not_silenced
from parlour.features.players.cookie import COOKIE_ROUTE, token_in
from parlour.features.players.kind import Accounts
from parlour.features.players.messages import (
    Hello,
    MembershipChanged,
    Ping,
    Pong,
    Rename,
    Welcome,
)
from parlour.features.players.sockets import Sockets, membership
from parlour.features.players.tokens import TOKEN, digest_of, player_of
from parlour.features.site.feature import ThisSite
from parlour.features.site.settings import SiteFrame
from parlour.refusal import TechnicalRefusal
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Unavailable
from parlour.user_text import player_name
from parlour.web.access import Access, Identity
from parlour.web.feature import Feature
from parlour.web.limits import Limits, Rate
from parlour.web.session import Session

PROTOCOL = 1
TRY_AGAIN_LATER = 1013
ACCOUNT_CHANGES = Rate("Too many changes to your account.", 60, 0.2)


class Players(Feature):
    messages = (Welcome, MembershipChanged, Pong)
    routes = (COOKIE_ROUTE,)
    token_in = staticmethod(token_in)

    def __init__(self, site: ThisSite, records: Records, topics: Topics, limits: Limits) -> None:
        self._site, self._limits = site, limits
        self._heartbeat, self._tasks = records.heartbeat, records.tasks
        self._guest_access = Access.ANYONE if site.members_only else Access.PLAYER
        self.accounts = Accounts(records)
        self.sockets = Sockets(self.accounts, topics, records.heartbeat)
        records.declare(self.accounts, self.sockets)
        site.when_changed.append(self._site_changed)
        self.handlers = {Hello: self._hello, Rename: self._rename, Ping: self._ping}

    def start(self) -> None:
        self._tasks.keep_running(self.sockets.keep_touching)

    def _as_guest(self, token: str, name: str | None) -> Identity:
        return Identity(player_of(token), player_name(name), self._guest_access, digest_of(token))

    async def identify(self, token: str | None, name: str | None = None) -> Identity:
        if token is None or not TOKEN.fullmatch(token):  # It may be meant for a proxy.
            return Identity(access=self._guest_access)
        claim = self._as_guest(token, name)
        return identity_of(await self.accounts.read(claim.player), claim)

    async def _hello(self, request: Hello, session: Session) -> Welcome:
        if session.player:
            raise TechnicalRefusal("bad_message", "This socket has already said hello.")
        token = token_hex(32) if request.token is None else request.token
        claim = self._as_guest(token, request.name)
        record = self.accounts.record(claim.player)
        try:
            site = await self._site.frame()
            account = (request.token and await record.refresh()) or GUEST
        except Unavailable:
            # Every client knows to reconnect, but not every one to say hello again.
            session.close(TRY_AGAIN_LATER, "The server can't use its store just now.")
            raise
        session.become(identity_of(account, claim))
        self.sockets.add(session, record)
        if account.member:
            self._tasks.spawn(self.sockets.touch(claim.player))
        member = membership(account, claim.digest)
        return Welcome(claim.player, token, PROTOCOL, self._heartbeat.now(), site, member)

    def socket_closed(self, session: Session) -> None:
        self.sockets.remove(session)

    async def _rename(self, request: Rename, session: Session) -> None:
        who = session.identity
        if who.member:
            name = player_name(request.name, who.member)
            self._limits.spend(ACCOUNT_CHANGES, who.player)
            await self.refuse_if_silenced(who.player)
            await self.accounts.change_own(who, lambda member: replace(member, name=name))
        else:
            # The cache will do for most guests: news of a silence takes a new name back.
            if self.sockets.account_of(who.player).silenced_until:
                await self.refuse_if_silenced(who.player)
            session.become(replace(session.identity, name=player_name(request.name)))

    async def refuse_if_silenced(self, player: str) -> None:
        require_not_silenced(await self.accounts.read(player), self._heartbeat.unix_now())

    async def _ping(self, request: Ping, session: Session) -> Pong:
        return Pong(self._heartbeat.now())

    def _site_changed(self, site: SiteFrame) -> None:
        data = frame(site)
        for session in self.sockets.all():
            session.send(data)
