"""What the engines are held against: the real rules."""

from functools import cache
from random import Random

from tests.support.rules import start


def squares_of(discs):
    return [square for square in range(64) if discs >> square & 1]


def random_game(game, seed, **options):
    """Each State that is not yet over."""
    chance, state, states = Random(seed), start(game, **options), []
    while game.to_move(state):
        states.append(state)
        state = game.play(state, state.turn, chance.choice(game.legal(state, state.turn))).state
    return states


def lead(game, state, seat):
    scores = game.scores(state)
    return scores[seat] - scores[1 - seat]


def perfect_margin(game, state, seat):
    """By plain minimax."""

    @cache
    def for_seat(state):
        if not game.to_move(state):
            return lead(game, state, seat)
        after = (game.play(state, state.turn, move).state for move in game.legal(state, state.turn))
        return (max if state.turn == seat else min)(map(for_seat, after))

    return for_seat(state)
