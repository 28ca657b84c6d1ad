"""Oware, by the abapa rules. Its board, and the events that move stones on it, are Kalah's."""

from collections.abc import Sequence
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from parlour.games.game import BadOptions, Game, IllegalMove, NoOptions, Outcome, Played
from parlour.games.kalah import PIT_BY_NAME, PIT_NAMES, Capture, Sow, Sweep, sweep
from parlour.games.positions import PitsPosition, PositionOptions, position_in
from parlour.games.states import Strict

PITS = 6
HALF = PITS + 1
STORES = (PITS, HALF + PITS)
STONES = 48
MAJORITY = 25

Ending = Literal["majority", "repetition", "cannot_feed"]


class Options(PositionOptions, frozen=True):
    position: PitsPosition | UnsetType | None = UNSET


class State(Strict, frozen=True, array_like=True, gc=False):
    ring: tuple[int, ...]
    """Seat 0's pits and store, then seat 1's. Events name places by their index here."""
    turn: int
    seen: tuple[bytes, ...]
    """Each `position` since the latest capture, this one included."""
    ending: Ending | None = None


class View(Struct, frozen=True, gc=False):
    pits: tuple[tuple[int, ...], tuple[int, ...]]
    stores: tuple[int, int]
    must_feed: bool
    """The seat to move faces an empty row, and has to sow into it."""
    ending: Ending | None


class GrandSlam(Struct, frozen=True, tag="grand_slam", gc=False):
    pits: tuple[int, ...]
    """What would have been captured, had that not emptied the row."""


class MustFeed(Struct, frozen=True, tag="must_feed"):
    """The mover's row is now empty, so the next move has to sow into it."""


class End(Struct, frozen=True, tag="end", gc=False):
    ending: Ending


Event = Sow | Capture | GrandSlam | MustFeed | End | Sweep


def position(ring: Sequence[int], turn: int) -> bytes:
    return bytes((*row(ring, 0), *row(ring, 1), turn))


def row(ring: Sequence[int], seat: int) -> Sequence[int]:
    return ring[seat * HALF : STORES[seat]]


def open_pits(ring: Sequence[int], seat: int) -> list[int]:
    """The pits of its own row, from 0, that a seat may sow."""
    fed = any(row(ring, 1 - seat))
    return [pit for pit, n in enumerate(row(ring, seat)) if n >= (1 if fed else PITS - pit)]


def sow(ring: list[int], pit: int) -> Sow:
    stones, ring[pit] = ring[pit], 0
    path: list[int] = []
    place = pit
    while len(path) < stones:
        place = (place + 1) % len(ring)
        if place != pit and place not in STORES:
            ring[place] += 1
            path.append(place)
    return Sow(pit, path)


def capture(ring: list[int], seat: int, last: int) -> Capture | GrandSlam | None:
    """Take the run of twos and threes that ends at `last`, unless it is all that the rival has."""
    rival = 1 - seat
    pits: list[int] = []
    while rival * HALF <= last < STORES[rival] and ring[last] in (2, 3):
        pits.append(last)
        last -= 1
    if not pits:
        return None
    stones = sum(ring[pit] for pit in pits)
    if stones == sum(row(ring, rival)):
        return GrandSlam(tuple(pits))
    for pit in pits:
        ring[pit] = 0
    ring[STORES[seat]] += stones
    return Capture(tuple(pits), stones)


def find_ending(ring: Sequence[int], turn: int, seen: Sequence[bytes]) -> Ending | None:
    if max(ring[store] for store in STORES) >= MAJORITY:
        return "majority"
    if position(ring, turn) in seen:
        return "repetition"
    return None if open_pits(ring, turn) else "cannot_feed"


def checked_ring(start: PitsPosition) -> tuple[int, ...]:
    ring = start.ring()
    if len(start.pits[0]) != PITS:
        raise BadOptions("The number of pits in each row must be {count}.", count=PITS)
    if sum(ring) != STONES:
        raise BadOptions("The pits and stores must hold {count} stones in all.", count=STONES)
    match find_ending(ring, start.turn, ()):
        case "majority":
            raise BadOptions(
                "The game is already over in that position: a store has more than half the stones."
            )
        case "cannot_feed":
            raise BadOptions("The game is already over in that position: the mover can't sow.")
    return ring


class Oware(Game[Options, State, View]):
    id = "oware"
    name = "Oware"
    seats = (2, 2)
    options_type = Options
    state_type = State
    view_type = View
    event_type = Event

    def setup(self, options: NoOptions, seats: int, seed: str) -> State:
        start = position_in(options)
        ring, turn = (checked_ring(start), start.turn) if start else ((*[4] * PITS, 0) * 2, 0)
        return State(ring, turn, (position(ring, turn),))

    def to_move(self, state: State) -> Sequence[int]:
        return () if state.ending else (state.turn,)

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return [PIT_NAMES[pit] for pit in open_pits(state.ring, seat)]

    def play(self, state: State, seat: int, move: str) -> Played[State]:
        ring = list(state.ring)
        pit = PIT_BY_NAME.get(move, PITS)
        if pit >= PITS:
            raise IllegalMove("Choose one of your pits, from 1 to {last}.", last=PITS)
        if not row(ring, seat)[pit]:
            raise IllegalMove("Pit {pit} is empty.", pit=move)
        if pit not in open_pits(ring, seat):
            raise IllegalMove(
                "The other row is empty, so you must feed it, and pit {pit} doesn't reach it.",
                pit=move,
            )

        sown = sow(ring, seat * HALF + pit)
        taken = capture(ring, seat, sown.path[-1])
        events: list[Event] = [sown, taken] if taken else [sown]
        turn = 1 - seat
        seen = () if isinstance(taken, Capture) else state.seen
        if ending := find_ending(ring, turn, seen):
            events += [End(ending), sweep(ring)]
            return Played(State(tuple(ring), turn, (), ending), move, events)
        if not any(row(ring, seat)):
            events.append(MustFeed())
        return Played(State(tuple(ring), turn, (*seen, position(ring, turn))), move, events)

    def view(self, state: State, seat: int | None) -> View:
        ring = state.ring
        must_feed = not state.ending and not any(row(ring, 1 - state.turn))
        return View((ring[:PITS], ring[HALF:-1]), (ring[PITS], ring[-1]), must_feed, state.ending)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome.by_score(self.scores(state)) if state.ending else None

    def has_secrets(self, state: State) -> bool:
        return False

    def scores(self, state: State) -> Sequence[int]:
        return [state.ring[store] for store in STORES]
