from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from parlour.features.challenges import messages as m
from parlour.features.challenges.online import OnlineMembers
from parlour.features.lobby.listings import listing, load_heads
from parlour.features.players.account import Account, Challenge, Member
from parlour.features.players.feature import Players
from parlour.features.players.messages import Hello
from parlour.features.rooms import endings
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.live import LiveRoom, RoomListener
from parlour.features.rooms.room import Room
from parlour.refusal import Refusal
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import Unavailable
from parlour.web.feature import Feature
from parlour.web.session import Session


def _challenges(account: Account) -> Sequence[Challenge]:
    return account.member.challenges if account.member else ()


class Challenges(Feature, RoomListener):
    messages = (m.Challenged, m.ChallengeEnded, m.Online)

    def __init__(self, players: Players, rooms: Rooms, records: Records, topics: Topics) -> None:
        self._accounts, self._sockets, self._rooms = players.accounts, players.sockets, rooms.live
        self._records, self._topics = records, topics
        self._online = OnlineMembers(players.accounts, records, topics)
        players.sockets.when_account_changes.append(self._account_changed)
        rooms.live.listeners.append(self)
        self.handlers = {
            Hello: self._hello,
            m.DeclineChallenge: self._decline,
            m.WhoIsOnline: self._who_is_online,
        }

    async def _hello(self, request: Hello, session: Session) -> None:
        self._announce(_challenges(self._sockets.account_of(session.player)), [session])

    def _account_changed(self, player: str, old: Account, new: Account) -> None:
        news = [
            one
            for one in _challenges(new)
            if one not in _challenges(old) or new.blocks(one.challenger)
        ]
        self._announce(news, list(self._sockets.of(player)))

    def _announce(self, challenges: Sequence[Challenge], sessions: Sequence[Session]) -> None:
        """Sends those that still stand, declines a blocked player's, and forgets the others."""

        async def announce(player: str) -> None:
            keys = [self._rooms.kind.key(one.room) for one in challenges]
            rooms, over = await load_heads(self._records.store, keys), set()
            for one in challenges:
                try:
                    # `load_heads` also leaves out a room that can't be read just now.
                    room = rooms.get(one.room) or await self._rooms.get(one.room).refresh()
                except (Refusal, Unavailable):
                    continue
                if room is None or room.status != "waiting":
                    over.add(one)
                elif self._sockets.account_of(player).blocks(one.challenger):
                    with suppress(Refusal):
                        await self._decline_for(player, one.room)
                else:
                    for session in sessions:
                        session.send(frame(m.Challenged(one.room, listing(one.room, room))))

            def forget(member: Member) -> Member:
                standing = tuple(one for one in member.challenges if one not in over)
                return replace(member, challenges=standing)

            if over:
                await self._accounts.change_member(player, forget)

        if challenges:
            self._records.tasks.spawn(announce(sessions[0].player))

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        waits = live.value is not None and live.value.status == "waiting"
        if ours and old and old.invited and old.status == "waiting" and not waits:
            self._topics.tell_player(old.invited.player, frame(m.ChallengeEnded(live.id)))

    async def _decline(self, request: m.DeclineChallenge, session: Session) -> None:
        await self._decline_for(session.player, request.room)

    async def _decline_for(self, player: str, room_id: str) -> None:
        now = self._records.heartbeat.now
        await self._rooms.change(
            room_id, lambda room: endings.decline_challenge(room, player, now())
        )

    async def _who_is_online(self, request: m.WhoIsOnline, session: Session) -> m.Online:
        return m.Online(await self._online.members())
