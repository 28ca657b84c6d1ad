"""What a client may ask of a room."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from parlour.features.rooms.messages import OfferKind
from parlour.formats.saved_game import SavedGame
from parlour.web.messages import Request

Level = Annotated[int, Meta(ge=1, le=5)]


class RoomRequest(Request):
    room: str

    needs_store = True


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
    opponent: str | None = None
    """A username. The other seat is theirs alone."""
    rated: bool = False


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
    """Call the game off, until every seat has moved. A guest who waits only gives up the seat."""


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


class AddBot(RoomRequest, tag="add_bot"):
    level: Level


class RemoveGuest(RoomRequest, tag="remove_guest"):
    """For the host, before the game begins."""

    player: str


class AskHint(RoomRequest, tag="hint"):
    holds_up_others = False
