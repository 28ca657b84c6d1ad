"""All that rooms ask of ratings."""

from parlour.features.rooms.room import Seat
from parlour.features.rooms.seating import RoomPlan


class Rater:
    """A later feature supplies one. It is asked only about rated rooms."""

    async def rated_plan(self, plan: RoomPlan) -> RoomPlan:
        """The plan with a rated game's policy and its players' ratings. It may be refused."""
        raise NotImplementedError

    async def rated_seats(
        self, seats: tuple[Seat | None, ...], game: str
    ) -> tuple[Seat | None, ...]:
        """The seats with their players' present ratings. A guest's is refused."""
        raise NotImplementedError
