from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from parlour.features.rooms.messages import OfferKind, RatingFrame, Status
from parlour.formats.saved_game import Result, TimeControl
from parlour.web.messages import Ok, Request


class FollowLobby(Request, tag="lobby"):
    follow: bool = True


class MyGames(Request, tag="my_games"):
    limit: Annotated[int, Meta(ge=1, le=500)] | None = None
    cursor: str | None = None

    needs_store = True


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
    ended: int | None = None
    """Unix time."""
    player_ids: Sequence[str | None] = ()
    members: Sequence[str | None] = ()
    """Each seat's username, if any seat is a member's."""
    bot_accounts: Sequence[int] = ()
    """Those seats."""
    invited: str | None = None
    """In a challenge that has not been accepted: the username for whom the free seat is kept."""
    host: int = 0
    """The seat of its creator."""
    local: bool = False
    paused: bool = False
    from_record: bool = False
    tournament: str | None = None
    from_position: bool = False
    offer: OfferKind | None = None
    """One that awaits this player's answer."""
    deadline: int | None = None
    """In a game of days per move, the service time by which the next move must come."""
    first_move_by: int | None = None
    """On a clock of minutes, the service time by which this player's first move must come."""
    host_away: bool = False
    """In the lobby: its creator has no socket in this room, which has a free seat."""
    custom: bool = False
    """In the lobby: its options are not the game's defaults."""
    rated: bool = False
    ratings: Sequence[RatingFrame | None] = ()


class Lobby(Struct, tag="lobby"):
    rooms: list[Listing]
    """New or changed."""
    gone: list[str]
    whole: bool
    """True when `rooms` replaces all that came before."""


class Games(Ok):
    games: list[Listing]
    next: str | None = None
    """The `cursor` of the next page."""
