"""All that the clients sent and saw, and what the store holds in the end."""

from collections import Counter, defaultdict

from msgspec import Struct, field


class Sighting(Struct, frozen=True, gc=False):
    """A `state`. Equal ones are kept once."""

    version: int
    viewer: int | None
    digest: int
    """Of the whole frame."""
    rewinds: int
    ply: int
    last: tuple[int, str] | None
    moved: int | None
    result: bytes | None


class Attempt(Struct, frozen=True, gc=False):
    seat: int
    seq: int
    move: str


class RoomHistory(Struct):
    sightings: set[Sighting] = set()
    sent: set[Attempt] = set()
    accepted: list[Attempt] = []
    """One for each `ok`."""
    versions: list[list[int]] = []
    """For each socket that followed the room, those it was sent, in order."""
    moves: set[tuple[int, int | None]] = set()
    """The ply and time of each that has been counted as seen."""
    bots: set[int] = set()
    dawdled: bool = False
    """Its players let their time run out on purpose."""


class Final(Struct):
    """A room as the store has it."""

    version: int
    entries: list[tuple[int, tuple[tuple[int, str, str], ...]]]
    """The log: keep so many moves, then add these: a seat, its move, and how it was told."""
    result: bytes | None
    replays: bool
    """Whether the log leads to the snapshot."""


class TournamentHistory(Struct):
    paired: set[tuple[str, str]] = set()
    """Each room that a player was sent to, and that player."""
    results: set[tuple[str, str]] = set()
    """Each room whose result a follower saw, and that result."""


class History(Struct):
    rooms: dict[str, RoomHistory] = field(default_factory=lambda: defaultdict(RoomHistory))
    finals: dict[str, Final] = {}
    tournaments: dict[str, TournamentHistory] = field(
        default_factory=lambda: defaultdict(TournamentHistory)
    )
    laggards: list[str] = []
    """The open sockets that did not end on the last state."""
    errors: Counter[str] = field(default_factory=Counter)
    closes: Counter[int] = field(default_factory=Counter)
    moves: int = 0
    """How many have been seen so far."""
