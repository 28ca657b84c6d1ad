from random import Random

import pytest

from parlour.bots.choose import choose_move
from parlour.bots.generic import onward
from parlour.bots.lorenzo.planner import imagine
from tests.support.lorenzo import GAME, Table
from tests.support.rules import start


def states(levels, seconds=5, seed="bots"):
    """Each position of a game. Level 0 plays at random."""
    state, chance = start(GAME, len(levels), seed), Random(seed)
    yield state
    while not GAME.outcome(state):
        seat = GAME.to_move(state)[0]
        if levels[seat]:
            move = choose_move(GAME.id, state, seat, levels[seat], seconds, str(chance.random()))
        else:
            move = chance.choice(onward(GAME.legal(state, seat)))
        state = GAME.play(state, seat, move).state
        yield state


def test_the_imagined_state_offers_the_same_moves_as_the_real_one():
    for state in states([0, 0, 1]):
        if state.phase in ("actions", "vatican"):
            seat = state.turns[0]
            imagined = imagine(GAME.view(state, seat), seat)
            assert GAME.legal(imagined, seat) == onward(GAME.legal(state, seat))


@pytest.mark.parametrize("level", [2, 4])
def test_a_level_beats_random_play(level):
    *_, end = states([level, 0])
    ours, theirs = GAME.outcome(end).scores
    assert ours > theirs + 20


def test_levels_play_on_with_no_time_to_think():
    *_, end = states([5, 3, 1, 5], seconds=0)
    assert min(GAME.outcome(end).scores) > 20


def test_the_best_level_takes_a_card_before_its_rival_can():
    table = Table({"wood": 4, "stone": 4}, round=6, floors={"building-1": 48})
    table.change(turns=(0, 1, 0), families=(table.me, table.me))
    assert choose_move(GAME.id, table.state, 0, 5, 60, "seed").endswith("building-1")


def test_it_supports_the_church_in_the_last_report():
    table = Table({"fp": 5}, round=6, cards=[49, 53]).end_round()
    assert choose_move(GAME.id, table.state, 0, 4, 5, "seed") == "support"
