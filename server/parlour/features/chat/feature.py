from collections.abc import Callable, Iterable

from msgspec.structs import asdict

from parlour.features.chat import lines, messages
from parlour.features.chat.index import ChatIndex
from parlour.features.chat.kind import ChatKind
from parlour.features.chat.lines import ChatLog, Line
from parlour.features.chat.messages import ChatLine, Say, SetChat
from parlour.features.chat.old_nodes import OldNodes
from parlour.features.players.account import require_not_silenced
from parlour.features.players.feature import Players
from parlour.features.presence.feature import Presence
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.live import LiveRoom, RoomListener, existing
from parlour.features.rooms.room import Room
from parlour.features.site.feature import ThisSite
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer, frame
from parlour.user_text import printable
from parlour.web.access import Identity
from parlour.web.feature import Feature
from parlour.web.limits import Limits, Rate
from parlour.web.session import Session

MAX_LINE = 300
CHAT_LINES = Rate("Too many chat lines.", 8, 0.5)
CHAT_LINES_PER_ADDRESS = Rate("Too many chat lines from your network.", 400, 20)
EMPTY = ChatLog()


class Chat(Feature, Watcher[ChatLog], RoomListener):
    messages = (messages.Chat,)

    def __init__(
        self,
        site: ThisSite,
        players: Players,
        rooms: Rooms,
        presence: Presence,
        records: Records,
        topics: Topics,
        limits: Limits,
    ) -> None:
        self._site, self._players, self._now = site, players, records.heartbeat.unix_now
        self._rooms, self._records, self._topics, self._limits = rooms.live, records, topics, limits
        self._kind = ChatKind(records)
        records.declare(self._kind, self)
        self.index = ChatIndex(records, self._kind)
        records.declare(self.index)
        self._old_nodes = OldNodes(records, self._kind)
        presence.also_present.append(self._old_nodes.players_in)
        rooms.live.listeners.append(self)
        self.handlers = {Say: self._say, SetChat: self._set_chat}

    async def _say(self, request: Say, session: Session) -> None:
        if not (text := printable(request.text, "chat line", MAX_LINE)):
            raise Refusal("bad_message", "A chat line can't be empty.")
        live = self._rooms.get(request.room)
        room = existing(await live.refresh())
        if session not in live.followers:
            raise Refusal("not_allowed", "Join or watch a room before you write in it.")
        self._limits.spend(CHAT_LINES, session.player)
        self._limits.spend(CHAT_LINES_PER_ADDRESS, session.address)
        await self._require_voice(who := session.identity)
        await self.change(live.id, lambda chat: lines.say(chat, room, who, text, self._now()))

    async def _require_voice(self, who: Identity) -> None:
        site, account = await self._site.settings(), await self._players.accounts.read(who.player)
        if site.chat == "nobody":
            raise Refusal("not_allowed", "Chat is turned off on this site.")
        if site.chat == "members" and not who.member:
            raise Refusal("not_allowed", "Only members can chat on this site.")
        require_not_silenced(account, self._now())

    async def read(self, room_id: str) -> ChatLog:
        return await self._chat_of(self._rooms.get(room_id)).refresh() or EMPTY

    async def change(self, room_id: str, decide: Callable[[ChatLog], ChatLog]) -> None:
        def stored(old: ChatLog | None) -> ChatLog | None:
            return None if (new := decide(old or EMPTY)) is EMPTY else new

        await self._chat_of(self._rooms.get(room_id)).change(stored)

    async def _set_chat(self, request: SetChat, session: Session) -> None:
        await self._rooms.change(
            request.room, lambda room: lines.set_chat(room, session.player, request.open)
        )

    def _chat_of(self, live: LiveRoom) -> CachedRecord[ChatLog]:
        return self._records.get(self._kind, live.id)

    def entered(self, live: LiveRoom, viewer: Viewer) -> None:
        chat = self._chat_of(live)
        if len(live.followers) == 1:
            self._topics.track(chat)
            self._records.mark_stale(chat.key)  # Any lines are then loaded, and sent as new ones.
        self._send(live, [viewer], chat.value or EMPTY)
        if chat.value:
            self._old_nodes.stop_their_claims(live)

    def left(self, live: LiveRoom, viewer: Viewer) -> None:
        if not live.followers:
            self._topics.untrack(self._chat_of(live))

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        if old and old.status != "over" and live.value and live.value.status == "over":
            # The players may now read the spectators' lines. The spectators have all of it.
            seated = {seat.player for _, seat in live.value.taken()}
            players = (viewer for viewer in live.followers if viewer.player in seated)
            self._send(live, players, self._chat_of(live).value or EMPTY)

    def changed(self, record: CachedRecord[ChatLog], old: ChatLog | None, *, ours: bool) -> None:
        live, known, now = self._rooms.get(record.id), old or EMPTY, record.value or EMPTY
        known_gone = set(known.gone())
        news = ChatLog(
            lines=tuple(line for line in now.lines if line not in known.lines),
            hidden=tuple(number for number in now.gone() if number not in known_gone),
        )
        self._send(live, live.followers, news)
        self._old_nodes.stop_their_claims(live)

    def _send(self, live: LiveRoom, viewers: Iterable[Viewer], news: ChatLog) -> None:
        if not (news.last_number() and (room := live.value)):
            return
        frames: dict[tuple[Line, ...], bytes] = {}
        for viewer in viewers:
            hears_all = lines.hears_spectators(room, viewer.player)
            blocks = self._players.sockets.account_of(viewer.player).blocks
            heard = tuple(n for n in news.lines if (hears_all or n.seated) and not blocks(n.player))
            if heard or news.gone():
                if heard not in frames:
                    wire = [chat_line(line) for line in heard]
                    frames[heard] = frame(messages.Chat(live.id, wire, news.gone()))
                viewer.send(frames[heard])


def chat_line(line: Line) -> ChatLine:
    return ChatLine(**asdict(line))
