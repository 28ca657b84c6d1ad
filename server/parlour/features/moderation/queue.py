"""Taking reports, and showing them to organisers."""

from msgspec.structs import replace

from parlour.features.chat.feature import Chat, chat_line
from parlour.features.chat.lines import ChatLog, Line, no_such_line
from parlour.features.moderation import messages as m
from parlour.features.moderation.log import ModerationLog
from parlour.features.moderation.people import Person, holder, sender
from parlour.features.moderation.reports import (
    CLOSED,
    OPEN,
    Complaint,
    Report,
    ReportKind,
    around,
    merged,
    report_id,
)
from parlour.features.players.kind import ORGANISERS, Accounts, no_such_member
from parlour.features.rooms.live import LiveRooms
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.paging import read_page
from parlour.runtime.records import Records
from parlour.runtime.tasks import gather
from parlour.runtime.topics import Topics
from parlour.runtime.viewer import frame
from parlour.store.store import id_of
from parlour.user_text import printable
from parlour.web.limits import Limits, Rate
from parlour.web.session import Session

REPORTS = Rate("Too many reports.", 10, 1 / 60)
REPORTS_PER_ADDRESS = Rate("Too many reports from your network.", 100, 100 / 3600)
MAX_REASON = 300
PAGE = 20
ORGANISERS_TOLD = 100


class ReportQueue:
    def __init__(
        self,
        accounts: Accounts,
        rooms: LiveRooms,
        chat: Chat,
        log: ModerationLog,
        records: Records,
        topics: Topics,
        limits: Limits,
    ) -> None:
        self._accounts, self._rooms, self._chat, self._log = accounts, rooms, chat, log
        self._records, self._topics, self._limits = records, topics, limits
        self._kind = ReportKind(records)
        records.declare(self._kind)

    async def report(self, request: m.ReportRequest, session: Session) -> None:
        reason = printable(request.reason, "reason", MAX_REASON)
        about, lines = await self._evidence(request)
        if about.player == session.player:
            raise Refusal("not_allowed", "You can't report yourself.")
        self._limits.spend(REPORTS, session.player)
        self._limits.spend(REPORTS_PER_ADDRESS, session.address)
        complaint = Complaint(sender(session.identity), reason, self._records.heartbeat.unix_now())
        new = Report(about, request.room, request.number, lines, (complaint,))
        record = self._records.get(self._kind, report_id(new.room, new.number or about.player))
        await record.change(lambda old: merged(old, new))
        self._records.tasks.spawn(self._tell_organisers())

    async def _evidence(self, request: m.ReportRequest) -> tuple[Person, tuple[Line, ...]]:
        if request.room is None or request.number is None:
            if request.player is None or request.number is not None:
                raise TechnicalRefusal(
                    "bad_message", "Give a `room` and a line's `number`, or a `player`."
                )
            return await self._about_player(request.player, request.room)
        lines = (await self._chat.read(request.room)).lines
        if line := next((one for one in lines if one.number == request.number), None):
            return Person(line.player, line.name, line.member), around(lines, line)
        # Others may have reported it before it was scrolled out or hidden.
        if earlier := await self._read(report_id(request.room, request.number)):
            return earlier.about, ()
        raise no_such_line()

    async def _about_player(self, player: str, room: str | None) -> tuple[Person, tuple[Line, ...]]:
        account = await self._accounts.read(player)
        lines = (await self._chat.read(room)).lines if room else ()
        own = [line for line in lines if line.player == player]
        evidence = around(lines, own[-1] if own else None)
        if account.member:
            return holder(player, account), evidence
        seats = (await self._rooms.read(room)).taken() if room else []
        names = [*(seat.name for _, seat in seats if seat.player == player), *(n.name for n in own)]
        if not names:
            raise no_such_member()
        return Person(player, names[0]), evidence

    async def _read(self, record_id: str) -> Report | None:
        return await self._records.get(self._kind, record_id).refresh()

    async def reported_line(self, room: str, number: int) -> Line | None:
        report = await self._read(report_id(room, number))
        return next((one for one in report.lines if one.number == number), None) if report else None

    async def page(self, request: m.ListReports, session: Session) -> m.Reports:
        index = CLOSED if request.closed else OPEN
        reports, following = await read_page(self._records, self._kind, index, PAGE, request.cursor)
        rows = await gather(self._row(*one) for one in reports.items())
        return m.Reports(rows, await self._records.store.count(OPEN), following)

    async def _row(self, record_id: str, report: Report) -> m.ReportRow:
        account = await self._accounts.read(report.about.player)
        chat = await self._chat.read(report.room) if report.room else ChatLog()
        return m.ReportRow(
            report=record_id,
            about=report.about.row(),
            banned=account.banned,
            silenced_until=account.silenced_until,
            room=report.room,
            number=report.number,
            lines=[chat_line(line) for line in report.lines],
            hidden=list(chat.hidden),
            deleted=list(chat.deleted),
            complaints=[m.ComplaintRow(n.by.row(), n.reason, n.time) for n in report.complaints],
            closed=report.closed,
        )

    async def close(self, request: m.CloseReport, session: Session) -> None:
        report = await self._read(request.report) if request.report.isalnum() else None
        if report is None:
            raise Refusal("bad_message", "There is no such report.")
        if report.closed:
            return
        now = self._records.heartbeat.unix_now()
        async with self._log.entry(
            session.identity, "close_report", report.about, room=report.room
        ):
            await self._records.get(self._kind, request.report).change(
                lambda old: replace(old, closed=now) if old and not old.closed else old
            )
        self._records.tasks.spawn(self._tell_organisers())

    async def _tell_organisers(self) -> None:
        store = self._records.store
        data = frame(m.OpenReports(await store.count(OPEN)))
        for row in await store.page(ORGANISERS, ORGANISERS_TOLD):
            self._topics.tell_player(id_of(row.key), data)
