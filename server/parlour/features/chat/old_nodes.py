"""Stops false claims while nodes of version 1.0 share the store.

That version keeps who is in a room in its chat's record. So each version would take the other's
players for gone.
"""

from msgspec.structs import replace

from parlour.features.chat.kind import ChatKind
from parlour.features.rooms.live import LiveRoom
from parlour.runtime.records import Records


class OldNodes:
    def __init__(self, records: Records, chats: ChatKind) -> None:
        self._records, self._chats = records, chats

    async def players_in(self, room_id: str) -> set[str]:
        chat = await self._records.get(self._chats, room_id).refresh()
        nodes, living = chat.old_nodes if chat else {}, self._records.heartbeat.living
        return {player for name in nodes.keys() & living for player in nodes[name][0]}

    def stop_their_claims(self, live: LiveRoom) -> None:
        """Once a player is here, stores the chat anew. They can't read that, so they refuse."""
        record, room = self._records.get(self._chats, live.id), live.value
        if not (room and record.value and record.value.old_nodes and not record.value.indexed):
            return
        if any(room.seats_of(viewer.player) for viewer in live.followers):
            record.submit(lambda old: replace(old) if old and not old.indexed else old, _ignore)


def _ignore(result: object) -> None:
    """After a failure, the next arrival or change tries again."""
