from msgspec import Struct
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.members.feature import Members
from parlour.features.players.feature import Players
from parlour.features.ratings.eligibility import require_members, require_ratable
from parlour.features.ratings.glicko import Rating
from parlour.features.ratings.kind import RatingCards
from parlour.features.ratings.leaderboard import LeaderboardPage, LeaderboardQuery, Leaderboards
from parlour.features.ratings.progress import ProfileRating, Progress, profile_ratings, progress_in
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.rater import Rater
from parlour.features.rooms.room import Seat, SeatRating
from parlour.features.rooms.seating import RoomPlan
from parlour.games.registry import GAMES
from parlour.runtime.records import Records
from parlour.runtime.tasks import gather
from parlour.web.feature import Feature
from parlour.web.http import identity_of, json_response, read_query, spend
from parlour.web.limits import HEAVY_WORK
from parlour.web.openapi import Route
from parlour.web.pages import page_routes

NO_GAME = "There is no such game."


class MemberProgress(Struct):
    games: list[Progress]


class Ratings(Feature, Rater):
    def __init__(self, players: Players, members: Members, rooms: Rooms, records: Records) -> None:
        self._heartbeat, self._rooms = records.heartbeat, rooms.live
        self._directory = members.directory
        self.cards = RatingCards(records, players.accounts)
        records.declare(self.cards)
        rooms.live.kind.rater = self
        self.leaderboards = Leaderboards(self.cards, players.accounts, records)
        self.routes = [
            *page_routes("/leaderboard"),
            Route(
                "GET",
                "/api/leaderboards/{game}",
                self._leaderboard,
                "getLeaderboard",
                "The members who have played a rated game, highest rating first",
                LeaderboardPage,
                query=LeaderboardQuery,
                errors={404: NO_GAME},
            ),
            Route(
                "GET",
                "/api/members/{username}/progress",
                self._progress,
                "getMemberProgress",
                "A member's rank, best rating and graph in each game",
                MemberProgress,
                errors={404: "There is no such member."},
            ),
        ]

    async def of(self, player: str, game: str) -> Rating:
        """As it stands now. Someone who has played no rated game has the start values."""
        return (await self.cards.read(player)).of(game, self._heartbeat.unix_now())

    async def for_seat(self, seat: Seat, game: str) -> SeatRating:
        """Refuses anyone but a member."""
        require_members([seat])
        own = await self.of(seat.player, game)
        return SeatRating(own.rating, own.deviation)

    async def for_profile(self, player: str) -> dict[str, ProfileRating]:
        return profile_ratings(await self.cards.read(player), self._heartbeat.unix_now())

    async def rated_plan(self, plan: RoomPlan) -> RoomPlan:
        require_ratable(plan)
        for room_id in plan.follows:
            if (earlier := await self._rooms.get(room_id).refresh()) and earlier.result:
                await self.cards.catch_up(room_id, earlier)
        policy = replace(plan.policy, takebacks=False, hints=False, stand_ins=False)
        seats = await self.rated_seats(plan.seats, plan.saved.game)
        return replace(plan, policy=policy, seats=seats)

    async def rated_seats(
        self, seats: tuple[Seat | None, ...], game: str
    ) -> tuple[Seat | None, ...]:
        async def rated(seat: Seat | None) -> Seat | None:
            return seat and replace(seat, rating=await self.for_seat(seat, game))

        return tuple(await gather(map(rated, seats)))

    async def _leaderboard(self, request: Request) -> Response:
        spend(request, HEAVY_WORK)
        game, who = request.path_params["game"], identity_of(request)
        if game not in GAMES:
            raise HTTPException(404, NO_GAME)
        query, asker = read_query(request, LeaderboardQuery), who.player if who.member else None
        return json_response(await self.leaderboards.page(game, query, asker))

    async def _progress(self, request: Request) -> Response:
        spend(request, HEAVY_WORK)
        player = (await self._directory.get(request.path_params["username"])).player
        history = await self.cards.history(player)
        games = [
            progress_in(game, history, await self.leaderboards.rank(player, game))
            for game in sorted({entry.game for entry in history})
        ]
        return json_response(MemberProgress(games))
