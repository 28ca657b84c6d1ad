"""Where a later feature may give a player back time that the service took from them."""

from parlour.features.rooms.room import Room
from parlour.runtime.cached_record import CachedRecord


class Timekeeper:
    """Asked only about rooms with a clock."""

    def before_move(self, live: CachedRecord[Room], room: Room, player: str) -> Room:
        """Also before any other request that needs time left."""
        return room

    async def absent(self, live: CachedRecord[Room]) -> set[str]:
        """The room's players who have no socket in it."""
        return set()

    async def after_join(self, live: CachedRecord[Room], player: str) -> None:
        """The player may be coming back to their seat."""

    async def before_deadline(self, live: CachedRecord[Room], room: Room, at: int) -> Room | None:
        """Seat `at` seems to be out of time. None leaves the decision to another node."""
        return room
