"""What is asked and told about tournaments. All times are Unix time, in milliseconds."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from parlour.features.rooms.messages import Status
from parlour.formats.saved_game import TimeControl
from parlour.web.messages import Ok, Request

System = Literal["swiss", "round_robin", "knockout", "arena"]
Ending = Literal["finished", "cancelled", "no_pairing", "too_few"]
"""The last two end it early: no legal pairing was left, or fewer than two players were."""
Absence = Literal["left", "forfeits", "removed"]
Wait = Literal["start", "director", "pause", "pairing", "games", "end"]
Rounds = Annotated[int, Meta(ge=1, le=30)]


class CreateTournament(Request, tag="create_tournament"):
    name: str
    game: str
    system: System
    clock: TimeControl
    options: dict[str, Any] | None = None
    rated: bool = False
    rounds: Rounds | None = None
    """For a Swiss."""
    twice: bool = False
    """For a round robin: everyone meets again, with seats swapped."""
    minutes: Annotated[float, Meta(gt=0, le=30 * 24 * 60)] | None = None
    """For an arena."""
    starts: Annotated[int, Meta(ge=1)] | None = None
    pause: Annotated[float, Meta(ge=0, le=30 * 86_400)] | None = 20
    """Seconds between rounds. With null, each round waits for the director's word."""
    listed: bool = False


class TournamentRequest(Request):
    tournament: str

    needs_store = True


class JoinTournament(TournamentRequest, tag="join_tournament"):
    pass


class LeaveTournament(TournamentRequest, tag="leave_tournament"):
    pass


class WatchTournament(TournamentRequest, tag="watch_tournament"):
    """`start` and `count` choose the rows of the standings that this socket is sent."""

    start: Annotated[int, Meta(ge=0)] = 0
    count: Annotated[int, Meta(ge=0, le=50)] = 10
    follow: bool = True


class ListGames(TournamentRequest, tag="tournament_games"):
    """The latest first, or with `round` in the order of the boards."""

    round: int | None = None
    player: str | None = None
    start: Annotated[int, Meta(ge=0)] = 0
    count: Annotated[int, Meta(ge=1, le=50)] = 20


class StartTournament(TournamentRequest, tag="start_tournament"):
    """Between rounds, it starts the next."""

    round: int | None = None
    """The round that is meant, so that asking twice can't start two."""
    rounds: Rounds | None = None
    """Changes the length of a Swiss that has not begun."""


class HoldRound(TournamentRequest, tag="hold_round"):
    """The next round waits for `start_tournament`."""

    lift: bool = False


class SetResult(TournamentRequest, tag="set_result"):
    room: str
    winners: Annotated[list[Literal[0, 1]], Meta(max_length=2)]
    """Both seats for a draw, and none if neither scores."""


class RemoveEntrant(TournamentRequest, tag="remove_entrant"):
    player: str
    lift: bool = False
    """Lets them return."""


class ListStruckOff(TournamentRequest, tag="struck_off"):
    """Those who were removed before the start, and so are in no standings."""


class CancelTournament(TournamentRequest, tag="cancel_tournament"):
    unlist: bool = False
    """Only takes one that is over off the list. For organisers."""


class ListTournaments(Request, tag="tournaments"):
    """The unfinished ones that are listed or one's own, unless `finished` is given."""

    finished: Literal["listed", "mine"] | None = None
    cursor: str | None = None


class Person(Struct, omit_defaults=True):
    player: str
    name: str
    member: str = ""
    bot_account: bool = False
    namesake: int = 0
    """2 for the second who entered under this name, and so on."""


class Standing(Struct, omit_defaults=True):
    rank: int
    """Those who are level on points and every tie-break share one, as in 1, 2, 2, 4."""
    seed: int
    player: str
    name: str
    points: float
    tiebreaks: dict[str, float]
    """In the order in which they count."""
    results: str
    """The last 30, oldest first: 1 win, = draw, 0 loss, + and - a forfeit won and lost, U a bye."""
    member: str = ""
    bot_account: bool = False
    rating: int | None = None
    """A member's, as play began."""
    withdrawn: Absence | None = None
    doubled: bool = False
    """In an arena: their next game counts double."""
    eliminated: bool = False
    namesake: int = 0


class TournamentGame(Struct, omit_defaults=True):
    round: int
    """In an arena, the game's number."""
    room: str | None
    """Null for a bye, and where someone had withdrawn."""
    players: list[str]
    points: list[float] | None
    board: int
    """Its place in the round, from 0. In a knockout, boards 2n and 2n + 1 lead to board n."""
    results: str = ""
    """One of a standing's `results` for each seat."""
    overruled: bool = False
    seats: Sequence[Person] = ()
    """Only on the socket, where the standings may lack these players."""


class Summary(Struct, kw_only=True):
    tournament: str
    name: str
    game: str
    system: System
    status: Status
    clock: TimeControl
    rated: bool
    listed: bool
    director: Person
    entrants: int
    round: int
    """The latest that has been paired. 0 in an arena."""
    rounds: int | None
    """Null in an arena, and until the size of the field decides it."""
    twice: bool
    minutes: float | None
    starts: int | None
    began: int | None
    ends: int | None
    """When an arena's time is up, or when any tournament ended."""
    ending: Ending | None


class Progress(Summary, kw_only=True):
    version: int
    now: int
    pause: float | None
    held: bool
    waiting_for: Wait | None
    next_round: int | None
    """When the pause ends."""
    running: int
    """How many games are being played."""
    played: int
    """How many have a result, byes included."""
    open: bool
    """Whether someone new can enter."""
    custom: bool
    """Its options are not the game's defaults."""


class WholeTournament(Progress, kw_only=True):
    options: dict[str, Any]
    standings: list[Standing]
    games: list[TournamentGame]


class Own(Struct, omit_defaults=True):
    standing: Standing
    row: int
    """Where it is in the standings, from 0."""
    game: TournamentGame | None = None
    """The one being played, or else theirs in the latest round."""
    next_opponent: Person | None = None
    """In a round robin."""


class TournamentFrame(Progress, tag="tournament", kw_only=True):
    """Its size does not depend on the size of the field."""

    start: int
    standings: list[Standing]
    """The rows that this socket asked for."""
    games: list[TournamentGame]
    """Those players' games in the latest round, or in an arena their running ones."""
    you: Own | None


class TournamentNews(Struct, tag="tournament_news"):
    """To its players on any page, for what brings them no game. It may be lost."""

    tournament: str
    name: str
    event: Literal["bye", "over", "cancelled"]


class GamePage(Ok):
    pairings: list[TournamentGame]
    count: int
    """Of all the pages."""
    version: int


class StruckOff(Ok):
    struck_off: list[Person]


class TournamentCreated(Ok):
    tournament: str


class ListedTournament(Summary, kw_only=True):
    entered: bool
    """The asker has an entry, and has not withdrawn."""


class TournamentList(Ok):
    tournaments: list[ListedTournament]
    now: int
    next: str | None = None
