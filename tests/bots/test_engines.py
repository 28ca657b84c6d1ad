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
from parlour.bots.compiled import is_compiled
from parlour.bots.deepening import Root
from parlour.bots.engines import ENGINES
from parlour.bots.mancala.kalah import KalahSearch
from parlour.bots.mancala.oware import OwareSearch
from parlour.bots.memory import MEGABYTE, Memory
from parlour.bots.reversi.engine import ReversiSearch
from parlour.bots.search import GAME_OVER, MOVES_AGAIN, PASS, TO_THE_END
from parlour.games import oware, reversi
from parlour.games.registry import GAMES
from tests.support.minimax import lead, perfect_margin, random_game, squares_of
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


MEMORY = Memory(MEGABYTE, MEGABYTE)
"""Shared by all games and rules, as in a worker."""


def searching(game, state, memory=MEMORY):
    return ENGINES[game.id].search(state, Budget(math.inf), memory)


def check_mancala_moves(game, state):
    search, seat = searching(game, state), state.turn
    assert sorted(map(search.name, search.legal())) == sorted(game.legal(state, seat))
    for move in search.legal():
        gain, sequel = search.advance(move)
        after = game.play(state, seat, search.name(move)).state
        assert round(search.margin(gain)) == lead(game, after, seat)
        assert (sequel == GAME_OVER) == (not game.to_move(after))
        assert (sequel == MOVES_AGAIN) == (seat in game.to_move(after))
        if sequel != GAME_OVER:
            expected = searching(game, after)
            assert search.identity() == expected.identity()
            assert search.estimate() == expected.estimate()
        search.root = 0


def check_endgame(game, state, memory=MEMORY):
    root, seat = Root(searching(game, state, memory)), state.turn
    assert list(root.deepen())[-1] == TO_THE_END
    margin = perfect_margin(game, state, seat)
    assert round(root.search.margin(root.value)) == margin
    for move in root.line(Budget(math.inf)):
        state = game.play(state, state.turn, move).state
    assert (game.to_move(state), lead(game, state, seat)) == ((), margin)


def reversi_at(marks):
    own, rival = (sum(1 << n for n in range(64) if marks[n] == mark) for mark in "xo")
    return reversi.State((own, rival), 0)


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
def test_fast_reversi_moves_as_the_rules_do_on_any_board(marks):
    state = reversi_at(marks)
    search = searching(REVERSI, state)
    moves = [move for move in search.legal() if move != PASS]
    assert sorted(map(search.name, moves)) == sorted(REVERSI.legal(state, 0))
    for move in moves:
        search.advance(move)
        after = REVERSI.play(state, 0, search.name(move)).state
        assert search.identity() == searching(REVERSI, reversi.State(after.discs, 1)).identity()
        search.root = 0


def test_reversi_judges_a_position_and_its_mirror_images_alike():
    state = random_game(REVERSI, 1)[30]
    guesses = set()
    for mirror in (0, 7, 56, 63):
        discs = tuple(sum(1 << (n ^ mirror) for n in squares_of(side)) for side in state.discs)
        guesses.add(searching(REVERSI, reversi.State(discs, state.turn)).estimate())
    assert len(guesses) == 1


@settings(max_examples=40)
@given(seeds, kalah_options, st.integers(2, 6), st.sampled_from([MEMORY, Memory()]))
def test_kalah_endgames_are_exact_with_an_endgame_table_and_without(seed, options, pits, memory):
    for state in random_game(KALAH, seed, **{**options, "pits": pits}):
        if sum(state.ring) - sum(KALAH.scores(state)) <= 8:
            check_endgame(KALAH, state, memory)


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
        root = Root(search)
        root.solve()
        assert (search.margin(root.value) > 0) == (winner(state) == state.turn)
        after = KALAH.play(state, state.turn, search.name(root.ranking[0])).state
        assert winner(after) == winner(state)


@settings(max_examples=12)
@given(seeds)
def test_reversi_endgames_are_exact(seed):
    check_endgame(REVERSI, random_game(REVERSI, seed)[-8])


@settings(max_examples=40)
@given(seeds, st.integers(1, 7), st.floats(0.1, 0.9))
def test_reversi_endgames_are_exact_on_boards_that_no_game_reaches(seed, empties, share):
    chance = Random(seed)
    marks = chance.choices("xo", (share, 1 - share), k=64)
    for square in chance.sample(range(64), empties):
        marks[square] = "."
    if REVERSI.legal(state := reversi_at(marks), 0):
        check_endgame(REVERSI, state)


@pytest.mark.parametrize("stores", [(23, 23), (24, 22), (22, 24)])
def test_oware_endgames_are_exact_with_their_repetitions(stores):
    for places in itertools.combinations_with_replacement([*range(6), *range(7, 13)], 2):
        ring = [places.count(place) for place in range(14)]
        ring[6], ring[13] = stores
        if oware.open_pits(ring, 0):
            check_endgame(OWARE, oware.State(tuple(ring), 0, (oware.position(ring, 0),)))


def test_the_search_finds_the_known_margins_of_small_kalah_boards():
    solutions = list(itertools.islice(perfect.kalah_margins(lambda: MEMORY), 15))
    assert [found.name for found in solutions if not found.right] == []


def test_the_search_solves_the_ffo_endgames():
    numbers = [*range(1, 20), 40] if is_compiled() else [1, 5, 7]
    solutions = perfect.ffo_problems(shared_file("reversi/ffo.jsonl"), numbers, lambda: MEMORY)
    assert [found.right for found in solutions] == [True] * len(numbers)


@pytest.mark.skipif(not is_compiled(), reason="the engines are not compiled")
@pytest.mark.parametrize(
    ("game", "source"), [(KALAH, KalahSearch), (OWARE, OwareSearch), (REVERSI, ReversiSearch)]
)
def test_an_engine_searches_the_same_nodes_compiled_and_not(game, source):
    def trace(engine, state):
        root = Root(engine(state, Budget(math.inf), Memory()))
        depths = itertools.islice(root.deepen(), 5)
        return [(depth, root.value, root.ranking[0], root.search.nodes) for depth in depths]

    assert ENGINES[game.id].search is not source
    for state in random_game(game, 3)[::-5]:
        assert trace(ENGINES[game.id].search, state) == trace(source, state)
