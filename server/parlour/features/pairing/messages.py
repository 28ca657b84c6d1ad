from msgspec import Struct

from parlour.features.rooms.messages import RatingFrame
from parlour.formats.saved_game import TimeControl
from parlour.web.messages import Request


class Seek(Request, tag="seek"):
    """Wait for an opponent who wants the same. Ends with `paired`, `unseek` or the socket."""

    game: str
    clock: TimeControl | None = None
    rated: bool = False


class Unseek(Request, tag="unseek"):
    pass


class Paired(Struct, tag="paired", omit_defaults=True):
    """All but `room` are given only for a tournament's game."""

    room: str
    tournament: str | None = None
    name: str | None = None
    """The tournament's."""
    game: str | None = None
    clock: TimeControl | None = None


class SeekEnded(Struct, tag="seek_ended"):
    """This socket no longer waits for an opponent: a newer seek took its place, or it lapsed."""


class OpenSeek(Struct):
    player: str
    name: str
    game: str
    clock: TimeControl | None
    member: str
    """A member's username, and otherwise empty."""
    rating: RatingFrame | None
    """Only a rated seek has one."""


class Seeks(Struct, tag="seeks"):
    """For those who follow the lobby. It replaces the one before."""

    seeks: list[OpenSeek]
