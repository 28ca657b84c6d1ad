import asyncio

from msgspec.structs import replace

from parlour.features.players.feature import Players
from parlour.features.ratings.eligibility import require_members, require_ratable
from parlour.features.ratings.glicko import Rating
from parlour.features.ratings.kind import RatingCards
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.rater import Rater
from parlour.features.rooms.room import Seat, SeatRating
from parlour.features.rooms.seating import RoomPlan
from parlour.runtime.records import Records
from parlour.web.feature import Feature


class Ratings(Feature, Rater):
    def __init__(self, players: Players, rooms: Rooms, records: Records) -> None:
        self._heartbeat = records.heartbeat
        self.cards = RatingCards(records, players.accounts)
        records.declare(self.cards)
        rooms.live.kind.rater = self

    async def of(self, player: str, game: str) -> Rating:
        """As it stands now. Someone who has played no rated game has the start values."""
        return (await self.cards.read(player)).of(game, self._heartbeat.unix_now())

    async def rated_plan(self, plan: RoomPlan) -> RoomPlan:
        require_ratable(plan)
        policy = replace(plan.policy, takebacks=False, hints=False, stand_ins=False)
        seats = await self.rated_seats(plan.seats, plan.saved.game)
        return replace(plan, policy=policy, seats=seats)

    async def rated_seats(
        self, seats: tuple[Seat | None, ...], game: str
    ) -> tuple[Seat | None, ...]:
        async def rated(seat: Seat | None) -> Seat | None:
            if seat is None:
                return None
            own = await self.of(seat.player, game)
            return replace(seat, rating=SeatRating(own.rating, own.deviation))

        require_members(seats)
        return tuple(await asyncio.gather(*map(rated, seats)))
