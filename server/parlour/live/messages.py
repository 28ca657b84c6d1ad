"""Every message that the server sends on a socket. Times are service time, in milliseconds."""

from msgspec import Struct

from parlour.bots.review import Judgement
from parlour.features.rooms.messages import Listing, StateFrame
from parlour.games import Hint
from parlour.refusal import Code


class Welcome(Struct, tag="welcome", omit_defaults=True):
    player: str
    token: str
    protocol: int
    now: int
    id: int | None = None


class Ok(Struct, tag="ok", omit_defaults=True):
    id: int | None = None
    room: str | None = None
    now: int | None = None
    hint: Hint | None = None
    games: list[Listing] | None = None


class Error(Struct, tag="error", omit_defaults=True):
    code: Code
    message: str
    id: int | None = None
    retry_after: float | None = None
    """Seconds to wait, with `rate_limited`."""


class Presence(Struct, tag="presence"):
    room: str
    online: list[bool]
    """For each seat."""
    watching: int
    claim_at: list[int | None]
    """For each absent seat, when the others may `claim` against it."""


class ChatLine(Struct, frozen=True):
    number: int
    """Orders the lines. One may be sent again, or late."""
    player: str
    name: str
    text: str
    seated: bool


class Chat(Struct, tag="chat"):
    room: str
    lines: list[ChatLine]


class Lobby(Struct, tag="lobby"):
    rooms: list[Listing]
    """New or changed."""
    gone: list[str]
    whole: bool
    """True when `rooms` replaces all that came before."""


class Paired(Struct, tag="paired"):
    room: str


class SeekEnded(Struct, tag="seek_ended"):
    """This socket no longer waits for an opponent: a newer seek took its place, or it lapsed."""


class Gone(Struct, tag="gone"):
    """The room has expired or been deleted."""

    room: str


class Review(Struct, tag="review", omit_defaults=True):
    """Progress: `moves` are the game's from number `start`, and the last is number `total` - 1."""

    room: str | None
    """None for a saved game."""
    total: int
    start: int
    moves: list[Judgement]
    problem: str | None = None
    """Why no more will come unless it is asked for again."""


Message = (
    Welcome | Ok | Error | StateFrame | Presence | Chat | Lobby | Paired | SeekEnded | Gone | Review
)
