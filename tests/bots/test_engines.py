"""The engines' fast positions and exact endgames, held against the real rules."""

import itertools
import math
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.strength import perfect
from parlour.bots.budget import Budget
from parlour.bots.engines import ENGINES
from parlour.bots.reversi.bitboard import flips, legal, squares_of
from parlour.bots.search import TO_THE_END
from parlour.games import oware, reversi
from parlour.games.registry import GAMES
from tests.support.rules import start, vectors
from tests.support.shared import shared_file

KALAH, OWARE, REVERSI = (GAMES[name] for name in ("kalah", "oware", "reversi"))
seeds = st.integers(0, 2**32)
kalah_options = st.fixed_dictionaries(
    {
        "pits": st.integers(1, 12),
        "stones": st.integers(1, 24),
        "capture": st.sampled_from(["always", "nonempty", "never"]),
        "tie": st.sampled_from(["draw", "finisher"]),
    }
)


def searching(game, state):
    return ENGINES[game.id].search(state, Budget(math.inf))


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
    """By minimax over the real rules."""

    @cache
    def for_seat(state):
        if not game.to_move(state):
            return lead(game, state, seat)
        after = (game.play(state, state.turn, move).state for move in game.legal(state, state.turn))
        return (max if state.turn == seat else min)(map(for_seat, after))

    return for_seat(state)


def check_mancala_moves(game, state):
    search, seat = searching(game, state), state.turn
    assert sorted(map(search.name, search.ranking)) == sorted(game.legal(state, seat))
    for move in search.ranking:
        gain, position, again = search.play(search.root, move)
        after = game.play(state, seat, search.name(move)).state
        assert round(search.margin(gain)) == lead(game, after, seat)
        assert position == (searching(game, after).root if game.to_move(after) else None)
        assert again == (seat in game.to_move(after))


def check_endgame(game, state):
    search, seat = searching(game, state), state.turn
    assert list(search.deepen())[-1] == TO_THE_END
    margin = perfect_margin(game, state, seat)
    assert round(search.margin(search.value)) == margin
    after = game.play(state, seat, search.name(search.ranking[0])).state
    assert perfect_margin(game, after, seat) == margin


@settings(max_examples=30)
@given(seeds, kalah_options)
def test_fast_kalah_moves_as_the_rules_do(seed, options):
    for state in random_game(KALAH, seed, **options):
        check_mancala_moves(KALAH, state)


@settings(max_examples=12)
@given(seeds)
def test_fast_oware_moves_as_the_rules_do(seed):
    for state in random_game(OWARE, seed):
        check_mancala_moves(OWARE, state)


def test_fast_oware_knows_grand_slams_feeding_and_repetition():
    for vector in vectors("oware"):
        state = start(OWARE)
        for move in vector["moves"]:
            check_mancala_moves(OWARE, state)
            state = OWARE.play(state, state.turn, move).state


@given(st.lists(st.sampled_from("xoo."), min_size=64, max_size=64))
def test_bitboards_turn_what_the_rules_turn_on_any_board(marks):
    own, rival, empty = (sum(1 << n for n in range(64) if marks[n] == mark) for mark in "xo.")
    turned = {n: reversi.enclosed(own, rival, reversi.SQUARES[n])[0] for n in squares_of(empty)}
    assert {n: flips(own, rival, n) for n in turned} == turned
    assert squares_of(legal(own, rival)) == [n for n in turned if turned[n]]


@settings(max_examples=10)
@given(seeds)
def test_fast_reversi_moves_as_the_rules_do_and_keeps_its_patterns_true(seed):
    for state in random_game(REVERSI, seed):
        search = searching(REVERSI, state)
        assert sorted(map(search.name, search.ranking)) == sorted(REVERSI.legal(state, state.turn))
        for move in search.ranking:
            after = REVERSI.play(state, state.turn, search.name(move)).state
            expected = searching(REVERSI, reversi.State(after.discs, 1 - state.turn)).root
            assert search.play(search.root, move) == (0, expected, False)


def test_reversi_judges_a_position_and_its_mirror_images_alike():
    state = random_game(REVERSI, 1)[30]
    guesses = set()
    for mirror in (0, 7, 56, 63):
        discs = tuple(sum(1 << (n ^ mirror) for n in squares_of(side)) for side in state.discs)
        search = searching(REVERSI, reversi.State(discs, state.turn))
        guesses.add(search.guess(search.root))
    assert len(guesses) == 1


@settings(max_examples=40)
@given(seeds, kalah_options, st.integers(2, 6))
def test_kalah_endgames_are_exact(seed, options, pits):
    for state in random_game(KALAH, seed, **{**options, "pits": pits}):
        if sum(state.ring) - sum(KALAH.scores(state)) <= 8:
            check_endgame(KALAH, state)


@pytest.mark.parametrize("seed", range(12))
def test_kalah_makes_the_last_sowing_where_that_wins_a_tie(seed):
    @cache
    def winner(state):
        if outcome := KALAH.outcome(state):
            return outcome.winners[0]
        after = [KALAH.play(state, state.turn, m).state for m in KALAH.legal(state, state.turn)]
        return state.turn if state.turn in map(winner, after) else 1 - state.turn

    for state in random_game(KALAH, seed, pits=3, stones=2, capture="never", tie="finisher"):
        search = searching(KALAH, state)
        search.solve()
        assert (search.margin(search.value) > 0) == (winner(state) == state.turn)
        after = KALAH.play(state, state.turn, search.name(search.ranking[0])).state
        assert winner(after) == winner(state)


@settings(max_examples=12)
@given(seeds)
def test_reversi_endgames_are_exact(seed):
    check_endgame(REVERSI, random_game(REVERSI, seed)[-8])


@pytest.mark.parametrize("stores", [(23, 23), (24, 22), (22, 24)])
def test_oware_endgames_are_exact_with_their_repetitions(stores):
    for places in itertools.combinations_with_replacement([*range(6), *range(7, 13)], 2):
        ring = [places.count(place) for place in range(14)]
        ring[6], ring[13] = stores
        if oware.open_pits(ring, 0):
            check_endgame(OWARE, oware.State(tuple(ring), 0, (oware.position(ring, 0),)))


def test_the_search_finds_the_known_margins_of_small_kalah_boards():
    solutions = list(itertools.islice(perfect.kalah_margins(), 15))
    assert [found.name for found in solutions if not found.right] == []


def test_the_search_solves_the_first_ffo_endgames():
    solutions = list(itertools.islice(perfect.ffo_problems(shared_file("reversi/ffo.jsonl")), 7))
    assert [found.right for found in solutions] == [True] * 7
