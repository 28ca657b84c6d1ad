import pickle

import pytest

from parlour.bots.analysis import analyse
from parlour.bots.memory import MEGABYTE, Memory
from parlour.bots.openings import EVEN, even_opening
from parlour.bots.review import judge_move
from parlour.games import oware
from parlour.games.registry import GAMES
from tests.support.minimax import lead, perfect_margin, random_game
from tests.support.rules import play_all, start

KALAH, OWARE, REVERSI = (GAMES[name] for name in ("kalah", "oware", "reversi"))


def is_solved(analysis):
    return all(found.exact for found in analysis.moves)


def slices(game, state):
    """Each is as short as can be, and its bookmark travels as to a worker."""
    bookmark = None
    while True:
        analysis, bookmark = analyse(game.id, state, bookmark, seconds=0)
        yield analysis
        if bookmark is None:
            return
        bookmark = pickle.loads(pickle.dumps(bookmark))


@pytest.mark.parametrize(
    ("game", "state"),
    [
        *((REVERSI, random_game(REVERSI, seed)[-8]) for seed in range(3)),
        *((KALAH, random_game(KALAH, seed, pits=3, stones=3)[seed]) for seed in range(3)),
        (KALAH, start(KALAH, pits=3, stones=2, capture="never", tie="finisher")),
        (
            OWARE,
            oware.State(
                ring := (1, 0, 0, 0, 0, 1, 23, *[0] * 6, 23), 0, (oware.position(ring, 0),)
            ),
        ),
    ],
)
def test_slices_end_with_the_exact_value_of_every_move(game, state):
    seat = state.turn
    truth = {
        move: perfect_margin(game, game.play(state, seat, move).state, seat)
        for move in game.legal(state, seat)
    }
    for analysis in slices(game, state):
        assert sorted(found.move for found in analysis.moves) == sorted(truth)
        assert all(found.value == truth[found.move] for found in analysis.moves if found.exact)
    assert is_solved(analysis)
    assert [found.value for found in analysis.moves] == sorted(truth.values(), reverse=True)
    end = play_all(game, state, analyse(game.id, state, seconds=60)[0].line)
    assert (game.to_move(end), lead(game, end, seat)) == ((), max(truth.values()))


@pytest.mark.parametrize("game", [KALAH, OWARE, REVERSI], ids=lambda game: game.id)
def test_slices_go_on_deepening_though_each_is_too_short_for_a_depth(game):
    state = random_game(game, 1)[4]
    for _, analysis in zip(range(2000), slices(game, state), strict=False):
        assert analysis.line[0] == analysis.moves[0].move
        play_all(game, state, analysis.line)
        if analysis.depth >= 7:
            break
    assert (analysis.depth >= 7, is_solved(analysis), len(analysis.line) > 1) == (True, False, True)


def test_a_slice_ends_even_where_one_turn_has_no_end_of_extra_moves():
    row = list(range(12, 0, -1))
    state = start(KALAH, position={"pits": [row, row], "stores": [0, 0], "turn": 0})
    analysis, _ = analyse("kalah", state, seconds=0)
    assert (len(analysis.moves), is_solved(analysis)) == (12, False)
    assert analysis.nodes < 20_000


def test_a_move_that_loses_a_tie_is_a_blunder_as_in_a_review():
    level = set()
    for seed in range(12):
        for state in random_game(KALAH, seed, pits=3, stones=2, capture="never", tie="finisher"):
            moves = analyse("kalah", state, seconds=60)[0].moves
            for found in moves:
                assert found.grade == judge_move("kalah", state, state.turn, found.move).grade
            level |= {found.grade for found in moves if found.value == moves[0].value == 0}
    assert level == {None, "blunder"}


def test_oware_ranks_by_the_values_shown_where_some_are_sure_and_some_are_guessed():
    for seed in range(10):
        for state in random_game(OWARE, seed)[-6:]:
            values = [found.value for found in analyse("oware", state, seconds=0)[0].moves]
            assert values == sorted(values, reverse=True)


def test_random_openings_differ_and_hold_up_as_about_even():
    openings = [even_opening(seed) for seed in "abc"]
    assert len({state for _, state in openings}) == 3
    for moves, state in openings:
        assert len(moves) == 8
        assert play_all(REVERSI, start(REVERSI), moves) == state
        analysis = next(found for found in slices(REVERSI, state) if found.depth >= 5)
        assert abs(analysis.moves[0].value) <= 3 * EVEN


def test_a_worker_keeps_the_endgames_of_the_last_two_rules_that_it_used():
    memory = Memory(endgame_bytes=MEGABYTE)
    for mark, rules in enumerate(("usual", "other", "usual", "third"), 1):
        memory.endgames(rules)[0] += mark
    assert [memory.endgames(rules)[0] for rules in ("usual", "third", "other")] == [1 + 3, 4, 0]
