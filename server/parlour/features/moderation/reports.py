"""A report keeps its own copy of the chat, so nothing can scroll out of it."""

from collections.abc import Sequence

from msgspec.structs import replace

from parlour.features.chat.lines import Line
from parlour.features.moderation.people import Person
from parlour.features.players.tokens import digest_of
from parlour.features.rooms.clock import DAY
from parlour.runtime.kind import Kind
from parlour.runtime.records import Records
from parlour.runtime.stored import Stored
from parlour.store.store import NEVER

OPEN, CLOSED = "reports:open", "reports:closed"
KEPT_WHEN_CLOSED = 90 * DAY
LINES_AROUND = 10
MAX_COMPLAINTS, MAX_LINES = 20, 60


class Complaint(Stored, frozen=True):
    by: Person
    reason: str
    time: int


class Report(Stored, frozen=True):
    about: Person
    room: str | None
    number: int | None
    lines: tuple[Line, ...]
    complaints: tuple[Complaint, ...]
    closed: int | None = None


def report_id(room: str | None, subject: int | str) -> str:
    """`subject` is a line's number or a player. All who report the same share one report."""
    return digest_of(f"{room} {subject}")[:20]


def around(lines: Sequence[Line], line: Line | None) -> tuple[Line, ...]:
    """Without a line, the latest."""
    at = lines.index(line) if line else len(lines) - LINES_AROUND
    return tuple(lines[max(0, at - LINES_AROUND) : at + LINES_AROUND + 1])


def merged(old: Report | None, new: Report) -> Report:
    """A closed report opens again, unless it is the same line that its sender reported before."""
    if old is None:
        return new
    (complaint,) = new.complaints
    others = tuple(one for one in old.complaints if one.by.player != complaint.by.player)
    if len(others) < len(old.complaints) and new.number is not None:
        return old
    known = {line.number for line in old.lines}
    lines = (*old.lines, *(line for line in new.lines if line.number not in known))
    # The first lines are kept, or later reports could push the evidence out.
    kept = lines[:MAX_LINES] if old.closed is None or new.number else lines[-MAX_LINES:]
    return replace(
        old,
        lines=tuple(sorted(kept, key=lambda line: line.number)),
        complaints=(*others[: MAX_COMPLAINTS - 1], complaint),
        closed=None,
    )


class ReportKind(Kind[Report]):
    prefix = "report"
    type = Report

    def __init__(self, records: Records) -> None:
        self._records = records

    def indexes(self, value: Report) -> dict[str, int]:
        return {CLOSED: value.closed} if value.closed else {OPEN: value.complaints[-1].time}

    def calendar_due(self, value: Report) -> int:
        return value.closed + KEPT_WHEN_CLOSED if value.closed else NEVER

    async def when_calendar_due(self, record_id: str, value: Report, unix_now: int) -> None:
        await self._records.get(self, record_id).change(
            lambda old: None if old and NEVER < self.calendar_due(old) <= unix_now else old
        )
