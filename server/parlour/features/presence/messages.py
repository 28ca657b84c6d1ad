from msgspec import Struct

from parlour.features.rooms.requests import Level, RoomRequest


class Claim(RoomRequest, tag="claim"):
    """Put out one seat that has been gone too long."""

    seat: int | None = None
    """Without it, the first such seat."""


class StandIn(RoomRequest, tag="stand_in"):
    """Let a bot play a seat that has been gone too long, until its player joins again."""

    seat: int
    level: Level = 3


class Presence(Struct, tag="presence"):
    room: str
    online: list[bool]
    """For each seat."""
    watching: int
    claim_at: list[int | None]
    """For each absent seat, the service time from which the recipient may `claim` against it."""
