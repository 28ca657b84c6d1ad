from collections.abc import AsyncIterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.chat.feature import Chat, chat_line
from parlour.features.members.feature import Members, details_of
from parlour.features.players.account import signed_out
from parlour.features.players.feature import Players
from parlour.features.profiles.downloads import download, saved_games
from parlour.features.profiles.games import GameFilter, GamesPage, GamesQuery, Selection, page_of
from parlour.features.profiles.tidying import Tidying
from parlour.features.ratings.feature import Ratings
from parlour.features.ratings.progress import ProfileRating
from parlour.features.rooms.feature import Rooms
from parlour.formats.saved_game import SavedGame
from parlour.runtime.paging import keys_in
from parlour.runtime.records import Records
from parlour.runtime.topics import Topics
from parlour.store.store import id_of
from parlour.web.access import Access, Role
from parlour.web.feature import Feature
from parlour.web.http import identity_of, json_response, read_query, spend
from parlour.web.limits import HEAVY_WORK, Rate
from parlour.web.openapi import Route
from parlour.web.pages import page_routes

DOWNLOADS = Rate("Too many downloads of all games.", 60, 0.1)
NO_MEMBER = {404: "There is no such member."}


class Profile(Struct):
    username: str
    player: str
    name: str
    role: Role
    joined: int
    """Unix time, in milliseconds."""
    online: bool
    ratings: dict[str, ProfileRating]
    """For each game of which they have played a rated one."""


class SavedGames(Struct):
    username: str
    records: list[SavedGame]


class Profiles(Feature):
    def __init__(
        self,
        players: Players,
        members: Members,
        rooms: Rooms,
        chat: Chat,
        ratings: Ratings,
        records: Records,
        topics: Topics,
    ) -> None:
        self._accounts, self._directory = players.accounts, members.directory
        self._rooms, self._chat, self._ratings = rooms.live, chat, ratings
        self._store, self._topics = records.store, topics
        records.declare(Tidying(records, players.accounts, rooms.live, chat))
        self.routes = [
            *page_routes("/m/{username}"),
            Route(
                "GET",
                "/api/members/{username}",
                self._profile,
                "getMember",
                "A member",
                Profile,
                errors=NO_MEMBER,
            ),
            Route(
                "GET",
                "/api/members/{username}/games",
                self._games,
                "listMemberGames",
                "A member's games. Others get only the listed, the rated and tournaments'",
                GamesPage,
                query=GamesQuery,
                errors=NO_MEMBER,
            ),
            Route(
                "GET",
                "/api/members/{username}/records",
                self._saved_games,
                "downloadMemberGames",
                "The same games with their moves, in one file",
                SavedGames,
                query=GameFilter,
                errors=NO_MEMBER,
            ),
            Route(
                "GET",
                "/api/account/data",
                self._own_data,
                "downloadOwnData",
                "A member's own account, ratings, chat lines and games, in one file",
                SavedGames,
                access=Access.MEMBER,
            ),
        ]

    async def _profile(self, request: Request) -> Response:
        player, _, member = await self._directory.get(request.path_params["username"])
        online = bool(await self._topics.online({player}))
        ratings = await self._ratings.for_profile(player)
        return json_response(
            Profile(
                member.username, player, member.name, member.role, member.joined, online, ratings
            )
        )

    async def _select(self, request: Request, wanted: GameFilter) -> tuple[str, Selection]:
        player, _, member = await self._directory.get(request.path_params["username"])
        return member.username, Selection(player, identity_of(request).player == player, wanted)

    async def _games(self, request: Request) -> Response:
        spend(request, HEAVY_WORK)
        query = read_query(request, GamesQuery)
        _, chosen = await self._select(request, query)
        return json_response(await page_of(self._store, chosen, query.limit, query.cursor))

    async def _saved_games(self, request: Request) -> Response:
        spend(request, DOWNLOADS)
        username, chosen = await self._select(request, read_query(request, GameFilter))
        games = saved_games(self._store, self._rooms, chosen)
        return download("parlour-games.json", {"username": username}, {"records": games})

    async def _own_data(self, request: Request) -> Response:
        spend(request, DOWNLOADS)
        who = identity_of(request)
        account = await self._accounts.read(who.player)
        if (member := account.member) is None:
            raise signed_out()
        details = details_of(member, who.digest)
        fields = {
            "username": member.username,
            "player": who.player,
            "name": member.name,
            "roster_name": member.roster_name,
            "role": member.role,
            "joined": member.joined,
            "silenced_until": account.silenced_until,
            "sign_ins": details.sign_ins,
            "blocked": details.blocked,
            "ratings": await self._ratings.for_profile(who.player),
        }
        games = saved_games(self._store, self._rooms, Selection(who.player, True, GameFilter()))
        lists = {
            "chat": self._lines_of(who.player),
            "rating_history": self._rating_history(who.player),
            "records": games,
        }
        return download("parlour-account.json", fields, lists)

    async def _rating_history(self, player: str) -> AsyncIterator[Any]:
        for entry in await self._ratings.cards.history(player):
            yield asdict(entry) | {"after": asdict(entry.after)}

    async def _lines_of(self, player: str) -> AsyncIterator[Any]:
        while not await self._chat.index.catch_up():
            pass
        async for keys in keys_in(self._store, f"chatted:{player}"):
            for room_id in map(id_of, keys):
                said = (await self._chat.read(room_id)).lines
                own = [chat_line(line) for line in said if line.player == player]
                yield {"room": room_id, "lines": own}
