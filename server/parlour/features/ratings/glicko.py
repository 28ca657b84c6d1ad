"""Glicko-2, by the steps of Glickman's "Example of the Glicko-2 system"."""

from collections.abc import Callable, Sequence
from math import exp, log, pi, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from parlour.runtime.stored import Stored

START, START_DEVIATION = 1500.0, 350.0
TAU = 0.5
SCALE = 173.7178
TOLERANCE = 1e-6
IDLE_PERIOD = 5 * 86_400_000


class Rating(Stored, frozen=True):
    rating: float = START
    deviation: float = START_DEVIATION
    volatility: float = 0.06
    games: int = 0
    played: int = 0
    """The Unix time at which the latest of those games ended."""


class Encounter(NamedTuple):
    """An opponent's rating and deviation, and the score against them: 1, 0.5 or 0."""

    rating: float
    deviation: float
    score: float


def after_idling(own: Rating, unix_now: int) -> Rating:
    """The deviation grows by one empty period for each whole five days without a game."""
    periods = (unix_now - own.played) // IDLE_PERIOD
    if periods <= 0:
        return own
    grown = sqrt(own.deviation**2 + periods * (own.volatility * SCALE) ** 2)
    return replace(own, deviation=min(grown, START_DEVIATION))


def after_period(own: Rating, encounters: Sequence[Encounter]) -> Rating:
    phi, information, surprise = own.deviation / SCALE, 0.0, 0.0
    for other in encounters:
        weight = 1 / sqrt(1 + 3 * (other.deviation / SCALE / pi) ** 2)
        odds_against = exp(-weight * (own.rating - other.rating) / SCALE)
        expected = 1 / (1 + odds_against)
        # The paper's E(1 - E), in a form that a huge lead doesn't round to 0.
        information += weight**2 * odds_against * expected**2
        surprise += weight * (other.score - expected)
    variance = 1 / information
    volatility = _volatility(own.volatility, phi**2 + variance, variance * surprise)
    phi = 1 / sqrt(1 / (phi**2 + volatility**2) + information)
    return replace(
        own,
        rating=own.rating + SCALE * phi**2 * surprise,
        deviation=min(SCALE * phi, START_DEVIATION),
        volatility=volatility,
    )


def _volatility(old: float, spread: float, delta: float) -> float:
    """Step 5. `spread` is the paper's φ² + v."""
    a = log(old**2)

    def f(x: float) -> float:
        total = spread + exp(x)
        return exp(x) * (delta**2 - total) / (2 * total**2) - (x - a) / TAU**2

    b = log(delta**2 - spread) if delta**2 > spread else a - TAU
    while delta**2 <= spread and f(b) < 0:
        b -= TAU
    return exp(_root(f, a, b) / 2)


def _root(f: Callable[[float], float], a: float, b: float) -> float:
    """The Illinois algorithm."""
    at_a, at_b = f(a), f(b)
    while abs(b - a) > TOLERANCE:
        c = a + (a - b) * at_a / (at_b - at_a)
        at_c = f(c)
        a, at_a = (b, at_b) if at_c * at_b <= 0 else (a, at_a / 2)
        b, at_b = c, at_c
    return a
