from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.members.feature import Members
from parlour.features.members.usernames import folded
from parlour.features.moderation.feature import Moderation
from parlour.features.moderation.messages import Deed
from parlour.features.moderation.people import holder
from parlour.features.organisers import messages as m
from parlour.features.organisers.enrolling import Enrolling
from parlour.features.organisers.roster import BadRows
from parlour.features.players.account import Account
from parlour.features.players.feature import Players
from parlour.features.players.kind import MEMBERS, RESTRICTED, no_such_member
from parlour.features.site.feature import ThisSite
from parlour.formats.roster import read_roster
from parlour.refusal import Refusal
from parlour.runtime.paging import read_page
from parlour.runtime.records import Records
from parlour.runtime.workers import Workers
from parlour.user_text import MAX_NAME, player_name, printable
from parlour.web.access import Access
from parlour.web.feature import Feature
from parlour.web.http import BAD_UPLOAD, identity_of, json_response, read_query, read_upload
from parlour.web.openapi import Route
from parlour.web.pages import page_routes
from parlour.web.session import Session

PAGE, SEARCHED_AT_ONCE = 50, 500
MAX_ROSTER = 2 * 1024 * 1024


class RosterQuery(Struct, frozen=True):
    preview: bool = False
    namesakes: Annotated[bool, Meta(description="Take nobody for a member by name alone.")] = False


def _row(player: str, account: Account) -> m.MemberRow:
    member = account.member
    return m.MemberRow(
        player=player,
        name=account.name(),
        username=member.username if member else None,
        role=member.role if member else None,
        seen=member.last_seen() if member else None,
        banned=account.banned,
        silenced_until=account.silenced_until,
    )


class Organisers(Feature):
    messages = (m.MemberList, m.CardGiven)

    def __init__(
        self,
        site: ThisSite,
        players: Players,
        members: Members,
        moderation: Moderation,
        records: Records,
        workers: Workers,
    ) -> None:
        self._site, self._accounts, self._members = site, players.accounts, members
        self._log, self._records, self._workers = moderation.log, records, workers
        self.enrolling = Enrolling(
            players.accounts, members.directory, members.locks, moderation.log, records.heartbeat
        )
        self.handlers = {
            m.ListMembers: self._list,
            m.AddMember: self._add,
            m.NewLink: self._new_link,
            m.SetRole: self._set_role,
            m.RenameMember: self._rename,
            m.RemoveMember: self._remove,
            m.SetSite: self._set_site,
        }
        self.routes = [
            *page_routes("/organise"),
            Route(
                "POST",
                "/api/roster",
                self._import,
                "importRoster",
                "Make a member of everyone in a CSV file, or with `preview` only name them",
                list[m.Card],
                query=RosterQuery,
                body=bytes,
                example="name\nAda Lovelace\n",
                errors=BAD_UPLOAD,
                error=m.RosterProblem,
                access=Access.ORGANISER,
            ),
        ]

    async def _list(self, request: m.ListMembers, session: Session) -> m.MemberList:
        index, search = (
            RESTRICTED if request.restricted else MEMBERS,
            folded(request.search.strip()),
        )
        size = SEARCHED_AT_ONCE if search else PAGE
        found, following = await read_page(
            self._records, self._accounts, index, size, request.cursor
        )
        rows = [_row(*one) for one in found.items()]
        rows = [row for row in rows if search in folded(f"{row.name} {row.username or ''}")]
        rows.sort(key=lambda row: folded(row.username or row.name))
        return m.MemberList(rows, await self._records.store.count(MEMBERS), following)

    async def _add(self, request: m.AddMember, session: Session) -> m.CardGiven:
        wanted = (request.username, request.name, request.role)
        return m.CardGiven(await self.enrolling.add(session.identity, *wanted))

    async def _new_link(self, request: m.NewLink, session: Session) -> m.CardGiven:
        return m.CardGiven(await self.enrolling.new_link(session.identity, request.username))

    async def _set_role(self, request: m.SetRole, session: Session) -> None:
        def decide(account: Account) -> Account:
            if account.member is None:
                raise no_such_member()
            if "bot" in (account.member.role, request.role):
                raise Refusal("not_allowed", "An account is a bot's from the start, and stays so.")
            if account.banned and request.role == "organiser":
                raise Refusal("not_allowed", "Lift their ban first.")
            return replace(account, member=replace(account.member, role=request.role))

        player, account, member = await self._members.directory.get(request.username)
        if member.role != request.role:
            about = holder(player, account)
            async with self._log.entry(session.identity, "set_role", about, detail=request.role):
                await self._members.change_role(player, decide)

    async def _rename(self, request: m.RenameMember, session: Session) -> None:
        player, account, member = await self._members.directory.get(request.username)
        name = player_name(request.name, member.username)
        if member.name != name:
            about = holder(player, account)
            async with self._log.entry(session.identity, "rename_member", about, detail=name):
                await self._accounts.change_member(player, lambda old: replace(old, name=name))

    async def _remove(self, request: m.RemoveMember, session: Session) -> None:
        player, account, _ = await self._members.directory.get(request.username)
        async with self._log.entry(session.identity, "remove_member", holder(player, account)):
            await self._members.delete(player)

    async def _set_site(self, request: m.SetSite, session: Session) -> None:
        name = request.name and printable(request.name, "name", MAX_NAME)
        await self._set(session, "set_site_name", "name", name)
        await self._set(session, "set_registration", "registration", request.registration)
        await self._set(session, "set_chat", "chat", request.chat)

    async def _set(self, session: Session, deed: Deed, field: str, value: object) -> None:
        if value not in (None, getattr(await self._site.settings(), field)):
            detail = str(value).lower() if isinstance(value, bool) else value
            async with self._log.entry(session.identity, deed, detail=detail):
                await self._site.change(lambda old: replace(old, **{field: value}))

    async def _import(self, request: Request) -> Response:
        query, data = read_query(request, RosterQuery), await read_upload(request, MAX_ROSTER)
        rows, notes = await self._workers.files.run(read_roster, data)
        try:
            if query.preview:
                cards = await self.enrolling.preview(rows, query.namesakes)
            else:
                by = identity_of(request)
                cards = await self.enrolling.import_roster(by, rows, query.namesakes)
        except BadRows as bad:
            why, named = bad.refusal.phrase, bad.problems.items()
            problems = [m.BadRow(row, refusal.phrase) for row, refusal in named]
            answer = m.RosterProblem("bad_message", why.message, why.key, why.params, problems)
            return json_response(answer, 400)
        if notes:
            cards[0].notes = notes
        return json_response(cards)
