"""A player that works out the odds from its own dice. It is given a view, and never the State."""

from math import comb
from random import Random

from liars_dice.state import View, counts_as, read_bid
from parlour.games import Turn

NOISE = {1: 0.6, 2: 0.35, 3: 0.2, 4: 0.1, 5: 0.04}
"""By level, how far it misjudges a chance."""
RAISES_WEIGHED = 10


def chance_of(view: View, count: int, face: int) -> float:
    """That there are at least so many."""
    dice = [die for hand in view.hands for die in hand]
    needed = count - sum(counts_as(die, face, view.wild_ones) for die in dice)
    hidden, each = dice.count(None), 1 / 3 if view.wild_ones else 1 / 6
    return sum(
        comb(hidden, hits) * each**hits * (1 - each) ** (hidden - hits)
        for hits in range(max(0, needed), hidden + 1)
    )


def choose(turn: Turn[View]) -> str:
    view, random = turn.view, Random(turn.seed)
    raises = [move for move in turn.legal if move != "liar"][:RAISES_WEIGHED]
    chances = {move: chance_of(view, *read_bid(move)) for move in raises}
    if view.bids:
        chances["liar"] = 1 - chance_of(view, view.bids[-1].count, view.bids[-1].face)
    return max(chances, key=lambda move: random.gauss(chances[move], NOISE[turn.level]))
