"""What the client reads. Its types are its own and lenient, so a newer server can't break it."""

from typing import Any

from msgspec import Struct


class Refused(Exception):
    """The server turned a request down. `code` is one of the protocol's error codes."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


class Seat(Struct, frozen=True):
    player: str
    name: str
    seq: int
    member: str = ""
    bot: int = 0
    """The level of the computer that plays this seat."""
    out: bool = False


class Narration(Struct, frozen=True):
    message: str


class Last(Struct, frozen=True):
    seat: int
    move: str
    events: list[Any] = []
    narration: Narration | None = None
    """A plug-in's sentence on the move."""


class Result(Struct, frozen=True):
    winners: list[int]
    scores: list[int]
    reason: str


class Offer(Struct, frozen=True):
    kind: str
    seats: list[int]


class Declined(Struct, frozen=True):
    kind: str
    seat: int


class Clock(Struct, frozen=True):
    left: list[int]
    """Each seat's milliseconds when its clock last started or stopped."""
    initial: float | None = None
    increment: float = 0
    """Both in seconds."""
    days: int | None = None
    flag_at: list[int | None] = []
    """When each running clock reaches zero, by `Client.now`."""
    abort_at: int | None = None


class State(Struct, frozen=True):
    room: str
    version: int
    game: str
    status: str
    seats: list[Seat | None]
    to_move: list[int]
    view: Any
    ply: int = 0
    legal: list[str] = []
    last: Last | None = None
    result: Result | None = None
    viewer: int | None = None
    clock: Clock | None = None
    paused: bool = False
    offers: list[Offer] = []
    last_declined: Declined | None = None
    rematch: str | None = None
    series: list[float] = []
    rated: bool = False
    tournament: str | None = None
    host: int = 0
    forbidden: list[str] = []
    chat_off: bool = False
    invited: Seat | None = None
    """The member who is challenged, until they accept."""
    declined: bool = False


class Challenge(Struct, frozen=True):
    room: str
    game: str
    clock: dict[str, float] | None
    """As in `create`."""


class Standing(Struct, frozen=True):
    rank: int
    player: str
    name: str
    points: float
    tiebreaks: dict[str, float]


class TournamentGame(Struct, frozen=True):
    room: str | None
    points: list[float] | None


class Entry(Struct, frozen=True):
    standing: Standing
    game: TournamentGame | None = None


class TournamentState(Struct, frozen=True):
    tournament: str
    name: str
    game: str
    system: str
    status: str
    entrants: int
    round: int
    standings: list[Standing]
    you: Entry | None = None
    waiting_for: str | None = None
