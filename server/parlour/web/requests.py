"""Every message that a client may send, parsed once at the edge."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from parlour.features.rooms.messages import OfferKind, TimeControl
from parlour.formats.saved_game import SavedGame

Level = Annotated[int, Meta(ge=1, le=5)]


class Request(Struct, kw_only=True, gc=False):
    id: int | None = None


class RoomRequest(Request):
    room: str


class Hello(Request, tag="hello"):
    token: str | None = None
    name: str | None = None


class Rename(Request, tag="rename"):
    """The name for the seats that this socket takes, and the lines it writes, from now on."""

    name: str


class Ping(Request, tag="ping"):
    pass


class Create(Request, tag="create"):
    game: str
    options: Any = None
    seats: int | None = None
    seat: int | Literal["random"] | None = None
    local: bool = False
    clock: dict[str, Any] | None = None
    """A TimeControl. It is read later, so that a bad one is `bad_options`."""
    listed: bool = False
    names: tuple[str, ...] = ()
    """With `local`, a name for each seat."""
    record: SavedGame | None = None
    """Play on from the end of this, with its options, seats and seed."""


class Join(RoomRequest, tag="join"):
    pass


class Watch(RoomRequest, tag="watch"):
    pass


class Leave(RoomRequest, tag="leave"):
    pass


class Move(RoomRequest, tag="move"):
    seq: int
    move: str
    seat: int | None = None


class Resign(RoomRequest, tag="resign"):
    seat: int | None = None


class Abort(RoomRequest, tag="abort"):
    """Call the game off, until every seat has moved."""


class Restart(RoomRequest, tag="restart"):
    """Start over with the same seed, where one holds every seat."""


class Offer(RoomRequest, tag="offer"):
    """Offering what is already on offer accepts it."""

    kind: OfferKind


class Accept(RoomRequest, tag="accept"):
    kind: OfferKind


class Decline(RoomRequest, tag="decline"):
    """Also withdraws one's own offer."""

    kind: OfferKind


class Claim(RoomRequest, tag="claim"):
    """Put out those who have been gone too long."""


class AddBot(RoomRequest, tag="add_bot"):
    level: Level


class StandIn(RoomRequest, tag="stand_in"):
    """Let a bot play a seat that has been gone too long, until its player joins again."""

    seat: int
    level: Level = 3


class AskHint(RoomRequest, tag="hint"):
    pass


class AskReview(RoomRequest, tag="review"):
    """Of a finished game. `review` messages follow until it is whole, or until `leave`."""


class ReviewRecord(Request, tag="review_record"):
    """The same for a saved game that has a result. A socket has one at a time, and None ends it."""

    record: SavedGame | None


class Say(RoomRequest, tag="say"):
    text: str


class SetChat(RoomRequest, tag="set_chat"):
    open: bool


class FollowLobby(Request, tag="lobby"):
    follow: bool = True


class MyGames(Request, tag="my_games"):
    pass


class Seek(Request, tag="seek"):
    """Wait for an opponent who wants the same. Ends with `paired`, `unseek` or the socket."""

    game: str
    clock: TimeControl | None = None


class Unseek(Request, tag="unseek"):
    pass


AnyRequest = (
    Hello
    | Rename
    | Ping
    | Create
    | Join
    | Watch
    | Leave
    | Move
    | Resign
    | Abort
    | Restart
    | Offer
    | Accept
    | Decline
    | Claim
    | AddBot
    | StandIn
    | AskHint
    | AskReview
    | ReviewRecord
    | Say
    | SetChat
    | FollowLobby
    | MyGames
    | Seek
    | Unseek
)
