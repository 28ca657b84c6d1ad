from msgspec import Struct

from parlour.features.rooms.messages import Status
from parlour.formats.saved_game import Result, TimeControl
from parlour.web.messages import Ok, Request


class FollowLobby(Request, tag="lobby"):
    follow: bool = True


class MyGames(Request, tag="my_games"):
    pass


class Listing(Struct, omit_defaults=True):
    """A room in the lobby or in "my games"."""

    room: str
    game: str
    status: Status
    players: list[str | None]
    created: int
    """Unix time, in milliseconds."""
    clock: TimeControl | None = None
    seat: int | None = None
    your_turn: bool = False
    result: Result | None = None


class Lobby(Struct, tag="lobby"):
    rooms: list[Listing]
    """New or changed."""
    gone: list[str]
    whole: bool
    """True when `rooms` replaces all that came before."""


class Games(Ok):
    games: list[Listing]
