from parlour.features.presence.attendance import Attendance
from parlour.features.rooms.clock import DAY
from parlour.features.rooms.kind import RoomKind
from parlour.runtime.kind import Kind, spread
from parlour.runtime.records import Records


class AttendanceKind(Kind[Attendance]):
    prefix = "presence"
    type = Attendance
    parent = RoomKind.prefix
    backed_up = False

    def __init__(self, records: Records) -> None:
        self._records = records

    def due(self, record_id: str, value: Attendance, now: int) -> int:
        return spread(record_id, now, DAY)

    async def when_due(self, record_id: str, value: Attendance, now: int) -> None:
        """Delete it once no living node has anyone in the room."""
        heartbeat = self._records.heartbeat
        await self._records.get(self, record_id).change(
            lambda latest: latest if latest and latest.nodes.keys() & heartbeat.living else None
        )
