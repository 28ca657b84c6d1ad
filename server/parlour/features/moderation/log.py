"""The log of organisers' acts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from parlour.features.moderation.messages import ActRow, Acts, Deed
from parlour.features.moderation.people import Person, sender
from parlour.features.rooms.clock import DAY
from parlour.refusal import Refusal
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.ids import new_id
from parlour.runtime.kind import Kind
from parlour.runtime.paging import read_page
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.web.access import Identity

INDEX = "acts"
KEPT = 730 * DAY
PAGE = 50


class Act(Stored, frozen=True):
    time: int
    by: Person | None
    deed: Deed
    about: Person | None = None
    room: str | None = None
    detail: str = ""


class ModerationLog(Kind[Act]):
    prefix = "act"
    type = Act

    def __init__(self, records: Records) -> None:
        self._records = records

    async def add(
        self,
        by: Identity | None,
        deed: Deed,
        about: Person | None = None,
        *,
        room: str | None = None,
        detail: object = "",
    ) -> CachedRecord[Act]:
        """Call it before the act, so that no act lacks its entry."""
        record, now = self._records.get(self, new_id()), self._records.heartbeat.unix_now()
        act = Act(now, sender(by) if by else None, deed, about, room, str(detail))
        await record.change(lambda _: act)
        return record

    @asynccontextmanager
    async def entry(
        self,
        by: Identity | None,
        deed: Deed,
        about: Person | None = None,
        *,
        room: str | None = None,
        detail: object = "",
    ) -> AsyncIterator[None]:
        """Like `add`, but the entry is taken back if the act is refused."""
        record = await self.add(by, deed, about, room=room, detail=detail)
        try:
            yield
        except Refusal:
            await record.change(lambda _: None)
            raise

    async def page(self, cursor: str | None) -> Acts:
        acts, following = await read_page(self._records, self, INDEX, PAGE, cursor)
        return Acts([_row(act) for act in acts.values()], following)

    def indexes(self, value: Act) -> dict[str, int]:
        return {INDEX: value.time}

    def calendar_due(self, value: Act) -> int:
        return value.time + KEPT

    async def when_calendar_due(self, record_id: str, value: Act, unix_now: int) -> None:
        if self.calendar_due(value) <= unix_now:
            await self._records.get(self, record_id).change(lambda _: None)


def _row(act: Act) -> ActRow:
    by, about = (person.row() if person else None for person in (act.by, act.about))
    return ActRow(act.time, by, act.deed, about, act.room, act.detail)
