import itertools
from random import Random

import pytest

from bench.strength.matches import Match, play
from parlour.bots.budget import Budget, OutOfTime
from parlour.bots.choose import choose_move
from parlour.bots.deepening import Root
from parlour.bots.engines import ENGINES, engine_move
from parlour.bots.generic import MonteCarlo, onward
from parlour.bots.memory import Memory
from parlour.bots.search import NODES_BETWEEN_LOOKS
from parlour.games.computer import LEVELS
from parlour.games.registry import GAMES
from tests.support.rules import play_all, start
from tests.support.sealed_bids import SealedBids

KALAH = GAMES["kalah"]


def ticks(count):
    """A budget that lasts for so many looks at the clock."""
    return Budget(count, itertools.count().__next__)


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.seats[1] > 1], ids=lambda g: g.id
)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_has_a_legal_move_even_with_no_time(game, level):
    state = start(game, seats=2)
    assert choose_move(game.id, state, 0, level, 0, "seed") in game.legal(state, 0)


@pytest.mark.parametrize(
    ("game_id", "options"),
    [("kalah", {}), ("kalah", {"pits": 12, "stones": 24}), ("oware", {}), ("reversi", {})],
)
def test_a_search_stops_soon_after_its_time_is_up(game_id, options):
    search = ENGINES[game_id].search(start(GAMES[game_id], **options), ticks(12), Memory())
    with pytest.raises(OutOfTime):
        list(Root(search).deepen())
    assert search.nodes < 13 * NODES_BETWEEN_LOOKS


@pytest.mark.parametrize("game_id", ENGINES)
@pytest.mark.parametrize("level", [2, 3])
def test_a_level_beats_the_one_below(game_id, level):
    results = [play(Match(game_id, level, f"level {level - 1}", number)) for number in range(10)]
    assert sum(result.points for result in results) > 6


@pytest.mark.parametrize("game_id", ENGINES)
def test_level_1_lets_random_play_win_more_often_than_not(game_id):
    results = [play(Match(game_id, 1, "random", number)) for number in range(20)]
    assert sum(result.points for result in results) < 10


def test_level_5_opens_kalah_with_the_winning_move():
    assert engine_move(ENGINES["kalah"], start(KALAH), 5, ticks(200), Random(0)) == "3"


def test_the_generic_player_beats_random_play():
    for seed, seat in enumerate((0, 1) * 3):
        state, chance = start(KALAH, pits=4, stones=3), Random(seed)
        while not state.over:
            move = chance.choice(KALAH.legal(state, state.turn))
            if state.turn == seat:
                move = MonteCarlo(KALAH, chance, Budget(60)).choose(state, seat, level=3)
            state = play_all(KALAH, state, [move])
        assert KALAH.outcome(state).winners == (seat,)


def test_the_generic_player_finishes_a_game_with_secrets_and_tries_no_move_out(monkeypatch):
    game, blind = SealedBids(), SealedBids()
    monkeypatch.setitem(GAMES, game.id, blind)
    monkeypatch.setattr(blind, "play", lambda *_: pytest.fail("it looked ahead from the State"))
    state = start(game)
    while movers := game.to_move(state):
        state = game.play(state, movers[0], choose_move(game.id, state, movers[0], 5, 1, "s")).state
    assert game.outcome(state)


def test_a_bot_takes_a_move_back_only_when_nothing_else_is_open():
    assert onward(["undo", "a1", "redo", "shuffle"]) == ["a1"]
    assert onward(["undo", "shuffle"]) == ["shuffle"]
    assert onward(["undo"]) == ["undo"]
