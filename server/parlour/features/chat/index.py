"""Finds the chats in which a player has written.

Version 1.0 stored chats without index rows. The first search goes through all rooms to add them.
"""

from contextlib import suppress

from msgspec.structs import replace

from parlour.features.chat.kind import ChatKind
from parlour.features.rooms.kind import RoomKind
from parlour.refusal import Refusal
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.runtime.tasks import gather
from parlour.store.store import Damaged, Row, id_of

AT_ONCE = 200


class Progress(Stored, frozen=True):
    after: tuple[int, str] | None = None
    is_done: bool = False


class ChatIndex(Kind[Progress]):
    prefix = "chat_index"
    type = Progress
    backed_up = False  # A restore indexes all that it adds, but the store may have older chats.

    def __init__(self, records: Records, chats: ChatKind) -> None:
        self._records, self._chats = records, chats

    async def catch_up(self) -> bool:
        """Takes one step, unless all chats are in the index. True if they are."""
        record = self._records.get(self, "progress")
        known = await record.refresh()
        if known and known.is_done:
            return True
        after = Row(*known.after) if known and known.after else None
        rows = await self._records.store.page(RoomKind.catalogue, AT_ONCE, after)
        await gather(self._add(id_of(row.key)) for row in rows)
        is_done = len(rows) < AT_ONCE
        reached = Progress(None if is_done else (rows[-1].score, rows[-1].key), is_done)
        await record.change(lambda latest: reached if latest == known else latest)
        return is_done

    async def _add(self, room_id: str) -> None:
        with suppress(Refusal, Damaged):  # Nobody can read its lines either.
            await self._records.get(self._chats, room_id).change(
                lambda chat: replace(chat) if chat and chat.lines and not chat.indexed else chat
            )
