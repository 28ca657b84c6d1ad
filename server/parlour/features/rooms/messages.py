"""What viewers are sent about a room. Times are service time, in milliseconds."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from parlour.formats.saved_game import Result
from parlour.games import Hint, Phrase
from parlour.web.messages import Ok

Status = Literal["waiting", "playing", "over"]
OfferKind = Literal["draw", "takeback", "rematch", "pause", "resume"]
Departure = Literal["abort", "no_first_move", "absence", "no_answer", "timeout", "resignation"]


class SeatFrame(Struct, omit_defaults=True, gc=False):
    player: str
    name: str
    seq: int
    bot: int = 0
    """The level of the computer that plays this seat, or stands in for its player."""
    out: bool = False
    """Resigned or out of time, while the rest play on."""
    hints: int = 0
    """How many it has asked for, where it has rivals."""
    departure: Departure | None = None
    """How this seat cut the game short, or came to be out of it."""
    member: str = ""
    """A member's username."""
    bot_account: bool = False


class RatingFrame(Struct, omit_defaults=True):
    rating: float
    """As play began, or once there is a `change`, after the game."""
    provisional: bool
    change: float | None = None
    """It comes a moment after the result, once it has been stored."""


class LastMove(Struct, gc=False):
    seat: int
    move: str
    events: Sequence[Any]
    narration: Phrase | UnsetType = UNSET
    """A plug-in's sentence on the move. A parameter that is a player's name has their `seat`."""


class ClockFrame(Struct):
    initial: float | None
    increment: float
    days: int | None
    left: list[int]
    """Each seat's time when its clock last started or stopped."""
    flag_at: list[int | None]
    """When each running clock reaches zero. One that is further off than `left` is being held."""
    abort_at: int | None
    """When a first move is too late, which aborts the game or puts a racer out."""


class OfferFrame(Struct):
    kind: OfferKind
    seats: tuple[int, ...]
    """Who has agreed. The first made the offer."""
    awaited: Sequence[int]
    since: int | None


class DeclinedFrame(Struct):
    kind: OfferKind
    seat: int


class StateFrame(Struct, tag="state", omit_defaults=True, gc=False):
    room: str
    version: int
    game: str
    status: Status
    seats: list[SeatFrame | None]
    to_move: Sequence[int]
    last: LastMove | None
    view: Any
    """Null while a game with secrets waits for its players."""
    ply: int
    """The length of the record. It falls with a takeback or a restart."""
    host: int
    """The seat of the room's creator."""
    legal: Sequence[str] | None = None
    started: int | None = None
    """The time of the first move."""
    moved: int | None = None
    """The time of the latest move."""
    viewer: int | None = None
    """The seat whose own `view` and `legal` these are, where seats see different things."""
    result: Result | None = None
    clock: ClockFrame | None = None
    sealed: int = 0
    """No takeback goes back to before this ply."""
    rewinds: int = 0
    """Counts takebacks and restarts: when it changes, the moves that one knew are out of date."""
    local: bool = False
    listed: bool = False
    chat_off: bool = False
    from_record: bool = False
    """The creator supplied the seed, and so may know every secret."""
    from_position: bool = False
    """Play began from the option `position`."""
    paused: bool = False
    paused_at: int | None = None
    paused_for: int = 0
    """The length of the pauses that have ended, since the first move."""
    offers: Sequence[OfferFrame] | None = None
    removed: Sequence[str] | None = None
    """The players whom the host has sent away."""
    forbidden: Sequence[str] | None = None
    """The fields of the room's Policy that are false."""
    series: Sequence[float] | None = None
    """Each seat's points from the earlier games of a run of rematches."""
    rematch: str | None = None
    """The room where play continues."""
    invited: SeatFrame | None = None
    """In a challenge that has not been accepted: the member for whom the free seat is kept."""
    declined: bool = False
    racing: Sequence[int] | None = None
    """Only in a race: the seats that have not finished, during a pause too."""
    rated: bool = False
    ratings: Sequence[RatingFrame | None] | None = None
    """In a rated room, for each seat."""
    tournament: str | None = None
    last_declined: DeclinedFrame | None = None
    """Who turned an offer down, by `decline` or by moving, until the next offer or move."""
    ended_at: int | None = None


class Step(Struct, omit_defaults=True):
    ply: int
    last: LastMove | None
    to_move: Sequence[int]
    view: Any = None
    legal: Sequence[str] | None = None
    """Only if asked for: the moves of the first of `to_move`."""
    result: Result | None = None
    """In its place, where the rules end the game."""


class Replay(Struct):
    """Some consecutive positions of a game. Ply 0 is the opening."""

    game: str
    options: dict[str, Any]
    players: Sequence[str]
    plies: int
    result: Result | None
    steps: list[Step]


class Gone(Struct, tag="gone"):
    """The room has expired or been deleted."""

    room: str


class Created(Ok):
    room: str


class HintGiven(Ok):
    hint: Hint
