from collections.abc import Iterable, Sequence

from parlour.features.chat import lines, messages
from parlour.features.chat.kind import ChatKind
from parlour.features.chat.lines import ChatLog, Line
from parlour.features.chat.messages import ChatLine, Say, SetChat
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.live import LiveRoom, RoomListener, existing
from parlour.features.rooms.room import Room
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import Viewer, frame
from parlour.user_text import printable
from parlour.web.feature import Feature
from parlour.web.limits import Limits, Rate
from parlour.web.session import Session

MAX_LINE = 300
CHAT_LINES = Rate("Too many chat lines.", 8, 0.5)
CHAT_LINES_PER_ADDRESS = Rate("Too many chat lines from your network.", 400, 20)
EMPTY = ChatLog()


class Chat(Feature, Watcher[ChatLog], RoomListener):
    messages = (messages.Chat,)

    def __init__(self, rooms: Rooms, records: Records, topics: Topics, limits: Limits) -> None:
        self._rooms, self._records, self._topics, self._limits = rooms.live, records, topics, limits
        self._kind = ChatKind(records)
        records.declare(self._kind, self)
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
        await self._chat_of(live).change(
            lambda chat: lines.say(chat or EMPTY, room, session.player, session.name, text)
        )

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
        _send(live, [viewer], (chat.value or EMPTY).lines)

    def left(self, live: LiveRoom, viewer: Viewer) -> None:
        if not live.followers:
            self._topics.untrack(self._chat_of(live))

    def room_changed(self, live: LiveRoom, old: Room | None, *, ours: bool) -> None:
        if old and old.status != "over" and live.value and live.value.status == "over":
            # The players may now read the spectators' lines.
            _send(live, live.followers, (self._chat_of(live).value or EMPTY).lines)

    def changed(self, record: CachedRecord[ChatLog], old: ChatLog | None, *, ours: bool) -> None:
        live, known = self._rooms.get(record.id), (old or EMPTY).lines
        _send(live, live.followers, [n for n in (record.value or EMPTY).lines if n not in known])


def _send(live: LiveRoom, viewers: Iterable[Viewer], news: Sequence[Line]) -> None:
    def chat(some: Sequence[Line]) -> bytes:
        wire = [ChatLine(n.number, n.player, n.name, n.text, n.seated) for n in some]
        return frame(messages.Chat(live.id, wire)) if some else b""

    if news and (room := live.value):
        everything, players_only = chat(news), chat([line for line in news if line.seated])
        for viewer in viewers:
            if data := everything if lines.hears_spectators(room, viewer.player) else players_only:
                viewer.send(data)
