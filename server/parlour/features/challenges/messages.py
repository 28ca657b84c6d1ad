from msgspec import Struct

from parlour.features.lobby.messages import Listing
from parlour.features.rooms.requests import RoomRequest
from parlour.web.access import Role
from parlour.web.messages import Ok, Request


class Challenged(Struct, tag="challenged"):
    """`join` accepts. It comes again after each `hello`, for as long as it stands."""

    room: str
    game: Listing


class ChallengeEnded(Struct, tag="challenge_ended"):
    """It has been accepted, declined or withdrawn, or has expired."""

    room: str


class DeclineChallenge(RoomRequest, tag="decline_challenge"):
    pass


class WhoIsOnline(Request, tag="online"):
    needs_store = True


class OnlineMember(Struct):
    player: str
    username: str
    name: str
    role: Role


class Online(Ok):
    online: list[OnlineMember]
