"""This node's sockets by player, kept in step with each player's account."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from parlour.features.players.account import GUEST, Account, identity_of, touch
from parlour.features.players.kind import Accounts
from parlour.features.players.messages import Membership, MembershipChanged
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Unavailable
from parlour.web.access import Access, Identity
from parlour.web.session import Session

TOUCH_SECONDS = 600


class _Connected(NamedTuple):
    record: CachedRecord[Account]
    sessions: list[Session]

    def tell(self, news: bytes | None) -> None:
        """Passes on what `Topics.tell_player` was given."""
        if news:
            for session in self.sessions:
                session.send(news)


def membership(account: Account, digest: str) -> Membership | None:
    if (member := account.member) is None or (sign_in := member.sign_in(digest)) is None:
        return None
    has_password = bool(member.password_hash)
    return Membership(member.username, member.role, member.name, has_password, sign_in.by_code)


class Sockets(Watcher[Account]):
    def __init__(self, accounts: Accounts, topics: Topics, heartbeat: Heartbeat) -> None:
        self._accounts, self._topics, self._heartbeat = accounts, topics, heartbeat
        self._connected: dict[str, _Connected] = {}
        self.when_account_changes: list[Callable[[str, Account, Account], None]] = []
        """Each gets a player who has a socket here, and their account before and after."""

    def add(self, session: Session, record: CachedRecord[Account]) -> None:
        if session.player not in self._connected:
            self._connected[session.player] = connected = _Connected(record, [])
            self._topics.track(record)
            self._topics.listen(session.player, connected.tell)
        self._connected[session.player].sessions.append(session)

    def remove(self, session: Session) -> None:
        if session in (sessions := self.of(session.player)):
            sessions.remove(session)
            if not sessions:
                self._topics.stop_listening(session.player)
                self._topics.untrack(self._connected.pop(session.player).record)

    def of(self, player: str) -> list[Session]:
        return self._connected[player].sessions if player in self._connected else []

    def all(self) -> Iterator[Session]:
        return (session for one in self._connected.values() for session in one.sessions)

    def account_of(self, player: str) -> Account:
        """As last heard, for a player who has a socket here."""
        return (player in self._connected and self._connected[player].record.value) or GUEST

    def changed(self, record: CachedRecord[Account], old: Account | None, *, ours: bool) -> None:
        if record.id not in self._connected:
            return
        before, account = old or GUEST, record.value or GUEST
        for session in self.of(record.id):
            who = session.identity
            try:
                claim = Identity(who.player, who.name, min(who.access, Access.PLAYER), who.digest)
                session.become(identity_of(account, claim))
            except Refusal as refusal:
                session.dismiss(refusal)
                continue
            if (now := membership(account, who.digest)) and now != membership(before, who.digest):
                session.send(frame(MembershipChanged(now)))
        for listener in self.when_account_changes:
            listener(record.id, before, account)

    async def keep_touching(self) -> None:
        while True:
            await asyncio.sleep(TOUCH_SECONDS)
            for player in list(self._connected):
                await self.touch(player)

    async def touch(self, player: str) -> None:
        """Stores, at most once an hour, that their sign-ins are in use."""
        member, now = self.account_of(player).member, self._heartbeat.unix_now()
        digests = {session.identity.digest for session in self.of(player)}
        if member and touch(member, digests, now) is not member:
            with suppress(Refusal, Unavailable):
                await self._accounts.change_member(player, lambda old: touch(old, digests, now))
