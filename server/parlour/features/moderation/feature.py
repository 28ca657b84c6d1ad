from collections.abc import Callable

from msgspec.structs import replace

from parlour.features.chat import lines
from parlour.features.chat.feature import Chat
from parlour.features.moderation import messages as m
from parlour.features.moderation.log import ModerationLog
from parlour.features.moderation.people import Person, holder
from parlour.features.moderation.queue import ReportQueue
from parlour.features.players.account import Account
from parlour.features.players.feature import Players
from parlour.features.players.kind import no_such_member
from parlour.features.rooms.feature import Rooms
from parlour.refusal import Refusal
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.user_text import player_name
from parlour.web.feature import Feature
from parlour.web.limits import Limits
from parlour.web.session import Session


class Moderation(Feature):
    messages = (m.Reports, m.OpenReports, m.Acts)

    def __init__(
        self,
        players: Players,
        rooms: Rooms,
        chat: Chat,
        records: Records,
        topics: Topics,
        limits: Limits,
    ) -> None:
        self._accounts, self._chat, self._now = players.accounts, chat, records.heartbeat.unix_now
        self.log = ModerationLog(records)
        records.declare(self.log)
        self._queue = queue = ReportQueue(
            players.accounts, rooms.live, chat, self.log, records, topics, limits
        )
        self.handlers = {
            m.ReportRequest: queue.report,
            m.ListReports: queue.page,
            m.CloseReport: queue.close,
            m.HideLine: self._hide_line,
            m.Silence: self._silence,
            m.Ban: self._ban,
            m.ListActs: self._acts,
        }

    async def _hide_line(self, request: m.HideLine, session: Session) -> None:
        room, number = request.room, request.number
        chat = await self._chat.read(room)
        if number in chat.gone():
            return
        # One that has been scrolled out of the store may still be on people's screens.
        line = next((one for one in chat.lines if one.number == number), None)
        line = line or await self._queue.reported_line(room, number)
        about, text = (
            (Person(line.player, line.name, line.member), line.text) if line else (None, "")
        )
        async with self.log.entry(session.identity, "hide_line", about, room=room, detail=text):
            await self._chat.change(room, lambda latest: lines.hide(latest, number))

    async def _silence(self, request: m.Silence, session: Session) -> None:
        until = self._now() + round(request.minutes * 60_000) if request.minutes else 0
        await self._restrict(
            request,
            session,
            "silence" if until else "lift_silence",
            lambda account: replace(account, silenced_until=until),
            f"{request.minutes:g}" if until else "",
        )

    async def _ban(self, request: m.Ban, session: Session) -> None:
        deed: m.Deed = "lift_ban" if request.lift else "ban"
        await self._restrict(
            request, session, deed, lambda account: replace(account, banned=not request.lift)
        )

    async def _restrict(
        self,
        request: m.Silence | m.Ban,
        session: Session,
        deed: m.Deed,
        change: Callable[[Account], Account],
        detail: str = "",
    ) -> None:
        name = player_name(request.name)

        def decide(account: Account) -> Account:
            if account.member and account.member.role == "organiser" and deed in ("ban", "silence"):
                raise Refusal("not_allowed", "An organiser can't be banned or silenced.")
            if account.deleted and deed in ("ban", "silence"):
                raise no_such_member()
            if account.member is None and not account.deleted and not account.guest_name:
                account = replace(account, guest_name=name)
            return change(account)

        account = await self._accounts.read(request.player)
        about = holder(request.player, decide(account))
        if change(account) != account:
            async with self.log.entry(session.identity, deed, about, detail=detail):
                await self._accounts.change(request.player, decide)

    async def _acts(self, request: m.ListActs, session: Session) -> m.Acts:
        return await self.log.page(request.cursor)
