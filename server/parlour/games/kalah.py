"""Kalah, the best known Mancala game."""

from collections.abc import Sequence
from itertools import compress
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import force_setattr

from parlour.games.game import BadOptions, Game, IllegalMove, Outcome, Played
from parlour.games.positions import PitsPosition, PositionOptions, position_in
from parlour.games.states import Strict

CaptureRule = Literal["always", "nonempty", "never"]
MAX_PITS = 12
USUAL_PITS = 6
MAX_STONES = 24
MAX_STONES_IN_ALL = 2 * MAX_PITS * MAX_STONES
PIT_NAMES = tuple(str(pit + 1) for pit in range(MAX_PITS))
PIT_BY_NAME = {name: pit for pit, name in enumerate(PIT_NAMES)}


class Options(PositionOptions, frozen=True):
    pits: Annotated[int, Meta(ge=1, le=MAX_PITS, title="Pits in each row")] = USUAL_PITS
    stones: Annotated[int, Meta(ge=1, le=MAX_STONES, title="Stones in each pit")] = 4
    capture: Annotated[CaptureRule, Meta(title="Captures")] = "always"
    tie: Annotated[Literal["draw", "finisher"], Meta(title="Equal scores")] = "draw"
    position: PitsPosition | UnsetType | None = UNSET

    def __post_init__(self) -> None:
        super().__post_init__()
        start = position_in(self)
        if start and self.pits == USUAL_PITS and start.pits and 0 < len(start.pits[0]) <= MAX_PITS:
            force_setattr(self, "pits", len(start.pits[0]))  # The rows tell, so `pits` need not.


class State(Strict, frozen=True, array_like=True, gc=False):
    ring: tuple[int, ...]
    """Seat 0's pits and store, then seat 1's. Events name places by their index here."""
    turn: int
    """Once the game is over, the seat that sowed last."""
    over: bool
    capture: CaptureRule
    finisher_wins_tie: bool


class View(Struct, frozen=True, gc=False):
    pits: tuple[tuple[int, ...], tuple[int, ...]]
    stores: tuple[int, int]


class Sow(Struct, frozen=True, tag="sow", gc=False):
    pit: int
    path: list[int]


class Capture(Struct, frozen=True, tag="capture", gc=False):
    pits: tuple[int, ...]
    stones: int


class Again(Struct, frozen=True, tag="again"):
    pass


class Sweep(Struct, frozen=True, tag="sweep", gc=False):
    stones: tuple[int, int]
    """What each seat took from its own row."""


Event = Sow | Capture | Again | Sweep


def sow(ring: list[int], pit: int, rival_store: int) -> list[int]:
    """Empty a pit of `ring`, and return the places that got a stone, in order."""
    size = len(ring)
    stones, ring[pit] = ring[pit], 0
    path = []
    while stones:
        pit = (pit + 1) % size
        if pit != rival_store:
            ring[pit] += 1
            path.append(pit)
            stones -= 1
    return path


def sweep(ring: list[int]) -> Sweep:
    """Move what is left in each row of `ring` to the store of the row's owner."""
    half = len(ring) // 2
    left = (sum(ring[: half - 1]), sum(ring[half:-1]))
    empty = [0] * (half - 1)
    ring[:] = [*empty, ring[half - 1] + left[0], *empty, ring[-1] + left[1]]
    return Sweep(left)


def checked_ring(start: PitsPosition, pits: int) -> tuple[int, ...]:
    ring, found = start.ring(), len(start.pits[0])
    if not 0 < found <= MAX_PITS:
        raise BadOptions("A row must have 1 to {most} pits.", most=MAX_PITS)
    if found != pits:
        raise BadOptions("The number of pits in each row must be {count}.", count=pits)
    if sum(ring) > MAX_STONES_IN_ALL:
        raise BadOptions("A position may have at most {most} stones.", most=MAX_STONES_IN_ALL)
    if not all(map(any, start.pits)):
        raise BadOptions("The game is already over in that position: a row is empty.")
    return ring


class Kalah(Game[Options, State, View]):
    id = "kalah"
    name = "Kalah"
    seats = (2, 2)
    options_type = Options
    state_type = State
    view_type = View
    event_type = Event

    def setup(self, options: Options, seats: int, seed: str) -> State:
        if start := position_in(options):
            ring, turn = checked_ring(start, options.pits), start.turn
        else:
            ring, turn = (*[options.stones] * options.pits, 0) * 2, 0
        return State(ring, turn, False, options.capture, options.tie == "finisher")

    def to_move(self, state: State) -> Sequence[int]:
        return () if state.over else (state.turn,)

    def legal(self, state: State, seat: int) -> Sequence[str]:
        half = len(state.ring) // 2
        first = seat * half
        return [*compress(PIT_NAMES, state.ring[first : first + half - 1])]

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        ring = list(state.ring)
        half = len(ring) // 2
        first = seat * half
        store = first + half - 1
        pit = PIT_BY_NAME.get(move, MAX_PITS)
        if pit >= half - 1:
            raise IllegalMove("Choose one of your pits, from 1 to {last}.", last=half - 1)
        if not ring[first + pit]:
            raise IllegalMove("Pit {pit} is empty.", pit=move)

        path = sow(ring, first + pit, rival_store=(store + half) % len(ring))
        events: list[Event] = [Sow(first + pit, path)]
        last = path[-1]
        if ring[last] == 1 and first <= last < store and state.capture != "never":
            facing = len(ring) - 2 - last
            if ring[facing] or state.capture == "always":
                events.append(Capture((last, facing), ring[facing] + 1))
                ring[store] += ring[facing] + 1
                ring[last] = ring[facing] = 0

        over = not any(ring[: half - 1]) or not any(ring[half:-1])
        if over:
            events.append(sweep(ring))
        elif last == store:
            events.append(Again())
        turn = seat if over or last == store else 1 - seat
        after = State(tuple(ring), turn, over, state.capture, state.finisher_wins_tie)
        return Played(after, move, events)

    def view(self, state: State, seat: int | None) -> View:
        ring = state.ring
        half = len(ring) // 2
        return View((ring[: half - 1], ring[half:-1]), (ring[half - 1], ring[-1]))

    def outcome(self, state: State) -> Outcome | None:
        if not state.over:
            return None
        outcome = Outcome.by_score(self.scores(state))
        if len(outcome.winners) == 2 and state.finisher_wins_tie:
            return Outcome((state.turn,), outcome.scores)
        return outcome

    def has_secrets(self, state: State) -> bool:
        return False

    def scores(self, state: State) -> Sequence[int]:
        return self.view(state, None).stores
