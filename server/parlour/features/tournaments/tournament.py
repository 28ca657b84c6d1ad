"""A tournament is a value, like a room. All times are Unix time, in milliseconds."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from parlour.features.rooms.messages import Status
from parlour.features.tournaments.messages import Absence, Ending, System
from parlour.formats.saved_game import TimeControl
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

# A seat's result is one of these marks, which are those of FIDE's report format.
WIN, DRAW, LOSS, WALKOVER, FORFEIT, BYE = "1=0+-U"
WINS = (WIN, WALKOVER, BYE)
LARGEST_FIELD: dict[System, int] = {"swiss": 256, "knockout": 256, "round_robin": 32, "arena": 1000}


class Entrant(Stored, frozen=True):
    player: str
    name: str
    rating: int
    member: str = ""
    bot_account: bool = False
    withdrawn: Absence | None = None
    forfeits: int = 0
    """How many they have had in a row."""
    arena: "ArenaSheet | None" = None
    last_rated: str = ""
    """In a rated tournament, the room of their latest result."""
    namesake: int = 0
    """2 for the second who entered under this name, and so on."""


class ArenaSheet(Stored, frozen=True):
    """All that the standings and the pairing need of an entrant's finished games."""

    marks: str = ""
    opposition: int = 0
    """The sum of the opponents' ratings."""
    last_opponent: int | None = None
    seat_balance: int = 0
    """Games in seat 0, less those in seat 1."""
    free_since: int = 0


class Game(Stored, frozen=True):
    round: int
    """In an arena, the game's number."""
    board: int
    entrants: tuple[int, ...]
    """Places in the list of entrants, in seat order. One alone has a bye."""
    room: str | None = None
    marks: str = ""
    """One for each seat, once there is a result."""
    is_open: bool = False
    """Its room is known to be there, so its players are told of it."""
    scores: tuple[int, ...] = ()
    overruled: bool = False

    def opponent_of(self, entrant: int) -> int | None:
        return next((other for other in self.entrants if other != entrant), None)

    def mark_of(self, entrant: int) -> str:
        return self.marks and self.marks[self.entrants.index(entrant)]

    def is_running(self) -> bool:
        return self.is_open and not self.marks


class Pairing(NamedTuple):
    board: int
    entrants: tuple[int, ...]


class Terms(Stored, frozen=True):
    """What the director chose."""

    name: str
    game: str
    system: System
    clock: TimeControl
    options: dict[str, Any]
    rated: bool = False
    listed: bool = False
    twice: bool = False
    length: int = 0
    """Of an arena."""
    pause: int | None = 0


class Tournament(Stored, frozen=True):
    id: str
    terms: Terms
    director: Entrant
    """They play only if they are among the `entrants` too."""
    planned: int
    """The start that was set, or else when it was made."""
    starts: int | None = None
    rounds: int = 0
    status: Status = "waiting"
    entrants: tuple[Entrant, ...] = ()
    """In order of entry. Once play has begun, nobody is taken out."""
    barred: tuple[str, ...] = ()
    """The players whom the director has removed."""
    round: int = 0
    games: tuple[Game, ...] = ()
    """An arena has too many, so it keeps only the unfinished here, and the rest in its log."""
    paired: int = 0
    """How many games there have been."""
    logged: Game | None = None
    """The game that an arena has last added to its log."""
    began: int | None = None
    ends: int | None = None
    ending: Ending | None = None
    held: bool = False
    next_round: int | None = None
    """When the pause ends."""
    is_pairing: bool = False
    """The next round is to be paired now."""
    idle_since: int | None = None
    """When it began to wait for the director's word between rounds."""
    struck_off: tuple[Entrant, ...] = ()
    """Those of the `barred` who were removed before the start. They are forgotten at the end."""

    def is_arena(self) -> bool:
        return self.terms.system == "arena"

    def place_of(self, player: str) -> int | None:
        return next((at for at, one in enumerate(self.entrants) if one.player == player), None)

    def active(self) -> list[int]:
        return [at for at, one in enumerate(self.entrants) if not one.withdrawn]

    def seeded(self) -> list[int]:
        """Everyone, by rating and then by order of entry."""
        ratings = [-one.rating for one in self.entrants]
        return sorted(range(len(ratings)), key=ratings.__getitem__)

    def unfinished(self) -> Iterator[Game]:
        return (game for game in self.games if not game.marks)

    def games_in(self, number: int) -> list[Game]:
        return [game for game in self.games if game.round == number]

    def with_entrant(self, at: int, entrant: Entrant) -> "Tournament":
        return replace(self, entrants=(*self.entrants[:at], entrant, *self.entrants[at + 1 :]))


def games_by_entrant(tournament: Tournament, games: Sequence[Game]) -> list[list[Game]]:
    found: list[list[Game]] = [[] for _ in tournament.entrants]
    for game in games:
        for entrant in game.entrants:
            found[entrant].append(game)
    return found


def no_such_tournament() -> Refusal:
    return Refusal("no_such_tournament", "There is no such tournament.")


def existing(tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise no_such_tournament()
    return tournament


def require_unfinished(tournament: Tournament) -> None:
    if tournament.status == "over":
        raise Refusal("not_allowed", "This tournament is over.")
