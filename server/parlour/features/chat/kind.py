from msgspec.structs import replace

from parlour.features.chat.lines import ChatLog
from parlour.features.rooms.kind import RoomKind
from parlour.features.rooms.schedule import RECHECK
from parlour.runtime.kind import Kind, spread
from parlour.runtime.records import Records


class ChatKind(Kind[ChatLog]):
    prefix = "lounge"
    type = ChatLog
    parent = RoomKind.prefix

    def __init__(self, records: Records) -> None:
        self._records = records

    def prepare(self, old: ChatLog | None, new: ChatLog) -> ChatLog:
        return replace(new, indexed=True)

    def indexes(self, value: ChatLog) -> dict[str, int]:
        return {f"chatted:{line.player}": 0 for line in value.lines if value.indexed}

    def due(self, record_id: str, value: ChatLog, now: int) -> int:
        return spread(record_id, now, RECHECK)

    async def when_due(self, record_id: str, value: ChatLog, now: int) -> None:
        """Delete a chat that is empty, or that outlived its room because a node died."""
        has_room = await self._records.loads.ask(f"{self.parent}:{record_id}")
        await self._records.get(self, record_id).change(
            lambda latest: latest if has_room and latest and latest.last_number() else None
        )

    def restored(self, value: ChatLog, shift: int) -> ChatLog | None:
        kept = replace(value, old_nodes={}, old_away={}, indexed=True)
        return kept if value.last_number() else None
