"""The interface of a game: pure functions over frozen Structs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct, field
from msgspec.structs import force_setattr

from parlour.games.computer import Computer
from parlour.phrase import Explained, Phrase

OptionsT = TypeVar("OptionsT")
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")


class IllegalMove(Explained):
    """The text tells the mover why, in plain words, and gives away no secret."""


class BadOptions(Explained):
    """The options have the right types, but no game can be set up from them."""


class Told(Struct, frozen=True):
    """A move as it is told to those who didn't make it."""

    move: str = "?"
    events: Sequence[Any] = ()


class Played(Struct, Generic[StateT], frozen=True):
    state: StateT
    move: str
    """In its standard spelling, as the record keeps it."""
    events: Sequence[Any] = ()
    """What happened, for animation and narration."""
    told: Told = Told()
    """While the game has secrets, everyone but the mover gets this and nothing else."""
    reveals: bool = False
    """Someone learnt something, so no takeback may cross this move."""


class Outcome(Struct, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]

    @classmethod
    def by_score(cls, scores: Sequence[int]) -> "Outcome":
        """The highest score wins, and so do all who tie for it."""
        best = max(scores)
        return cls(tuple(seat for seat, n in enumerate(scores) if n == best), tuple(scores))


def places_by(keys: Sequence[Any]) -> tuple[int, ...]:
    """The lowest key is first. Equal keys share a place, as in 1, 2, 2, 4."""
    return tuple(1 + sum(other < key for other in keys) for key in keys)


class Hint(Struct, frozen=True, omit_defaults=True):
    move: str | None
    message: str = field(default_factory=str)  # With a factory, it is sent even when empty.
    """Why there is no move, or a word about it."""
    key: str | None = None
    params: dict[str, Any] = {}
    """As in a Phrase."""

    def __post_init__(self) -> None:
        force_setattr(self, "key", self.key or self.message)

    @classmethod
    def saying(cls, move: str | None, word: Phrase) -> "Hint":
        return cls(move, word.message, word.key, word.params)


def _unchanged(value: Any) -> Any:
    return value


class Upgrade(Struct, frozen=True):
    """Brings what was stored under one version of the rules to the next. Each part is optional."""

    state: Callable[[Any], Any] = _unchanged
    """From and to plain data: a Struct is a dict, or a list if it is `array_like`."""
    options: Callable[[dict[str, Any]], dict[str, Any]] = _unchanged
    move: Callable[[str], str] = _unchanged


class NoOptions(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Game(ABC, Generic[OptionsT, StateT, ViewT]):
    """A State must survive MessagePack, so its integers fit 64 bits. Views and events are JSON."""

    id: ClassVar[str]
    name: ClassVar[str]
    description: ClassVar[str] = ""
    """A plug-in's line on the home page and in link previews."""
    seats: ClassVar[tuple[int, int]]
    """The fewest and the most."""
    rules_version: ClassVar[int] = 1
    upgrades: ClassVar[Mapping[int, Upgrade]] = {}
    """By the version that each starts from. Without them, older rooms and records are refused."""

    options_type: ClassVar[Any] = NoOptions
    tournament_options: ClassVar[Mapping[str, Any]] = {}
    """What a tournament's games are played with. A rated game may have these too."""
    state_type: ClassVar[Any]
    view_type: ClassVar[Any]
    event_type: ClassVar[Any] = Any

    own_boards: ClassVar[bool] = False
    """Each seat plays alone, as in a puzzle or a race. `scores` says how far it has come."""

    web_folder: ClassVar[Path | None] = None
    """A plug-in's files for the browser: board.js, and whatever that loads."""
    web_picture: ClassVar[str] = ""
    """The name of a picture in `web_folder`, for the game's card."""
    locales_folder: ClassVar[Path | None] = None
    """A plug-in's gettext catalogues, such as fr.po."""

    computer: ClassVar[Computer | None] = None
    """A plug-in's own player, in place of the generic one."""

    slow_setup: ClassVar[bool] = False
    slow_moves: ClassVar[frozenset[str]] = frozenset()
    """What may take more than a millisecond or two runs in a worker process."""

    @abstractmethod
    def setup(self, options: OptionsT, seats: int, seed: str) -> StateT:
        """May raise BadOptions. All chance must come from `Chance(seed)`."""

    @abstractmethod
    def to_move(self, state: StateT) -> Sequence[int]:
        """The seats that may act: several in a draft or a race, none once it is over."""

    @abstractmethod
    def legal(self, state: StateT, seat: int) -> Sequence[str]:
        """The moves of a seat in `to_move`."""

    @abstractmethod
    def play(self, state: StateT, seat: int, move: str) -> Played[StateT]:
        """`seat` is in `to_move`. `move` is any trimmed, lower-case text. Raises IllegalMove."""

    @abstractmethod
    def view(self, state: StateT, seat: int | None) -> ViewT:
        """What that seat may know, or a spectator for None."""

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None:
        """None until the game is over."""

    lists_moves: ClassVar[bool] = True
    """False where `legal` is too long to send."""

    def has_secrets(self, state: StateT) -> bool:
        """Say False only if all seats see the same and the seed foretells nothing."""
        return True

    def scores(self, state: StateT) -> Sequence[int] | None:
        """The scores so far, for a game that is cut short."""
        return None

    def placings(self, state: StateT) -> Sequence[int] | None:
        """Each seat's place in a game that is over, from 1. None puts all losers level."""
        return None

    def withdraw(self, state: StateT, seat: int) -> Played[StateT] | None:
        """Go on without `seat`, where two or more others remain. None ends the game instead."""
        return None

    def disclose(self, state: StateT) -> StateT:
        """The State to show of a game that has ended, whose secrets no longer matter."""
        return state

    def restartable(self, state: StateT) -> bool:
        """Whether someone who holds every seat may start a running game over."""
        return True

    def hint(self, state: StateT, seat: int) -> Hint | None:
        """None where hints are not given. Runs in a worker process, with bounded work."""
        return None

    def narrate(
        self, seat: int, move: str, events: Sequence[Any], names: Sequence[Phrase]
    ) -> Phrase | str | None:
        """A sentence on a move as its viewer was told it. None leaves it to the usual words."""
        return None


AnyGame = Game[Any, Any, Any]
