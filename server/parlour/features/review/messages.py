from msgspec import Struct

from parlour.bots.review import Judgement
from parlour.features.rooms.requests import RoomRequest
from parlour.formats.saved_game import SavedGame
from parlour.web.messages import Request


class AskReview(RoomRequest, tag="review"):
    """Of a finished game. `review` messages follow until it is whole, or until `leave`."""


class ReviewRecord(Request, tag="review_record"):
    """The same for a saved game that has a result. A socket has one at a time, and None ends it."""

    record: SavedGame | None


class Review(Struct, tag="review", omit_defaults=True):
    """Progress: `moves` are the game's from number `start`, and the last is number `total` - 1."""

    room: str | None
    """None for a saved game."""
    total: int
    start: int
    moves: list[Judgement]
    problem: str | None = None
    """Why no more will come unless it is asked for again."""
    key: str | None = None
    """Of the `problem`, as in a Phrase."""
