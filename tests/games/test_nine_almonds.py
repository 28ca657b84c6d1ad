import pytest

from parlour.games import IllegalMove
from parlour.games.nine_almonds import START, Jumps, NineAlmonds, chains
from tests.support.rules import perft, play_all, start, vectors

GAME = NineAlmonds()
DUDENEY = ["c3-c5-e3-c1-a3", "b4-b2", "d3-b1-b3", "a3-c3"]
DEAD_END = ["c3-c1-a3-c3-c5-e3-c3-a5"]
PERFT = [288, 4456, 28512, 98576, 201152, 242272, 153992, 31680]


def after(*moves):
    return play_all(GAME, start(GAME), moves)


def test_dudeneys_solution_wins_in_four_moves():
    outcome = GAME.outcome(after(*DUDENEY))
    assert (outcome.winners, outcome.scores) == ((0,), (4,))


def test_a_chain_may_land_where_it_began_and_may_be_spaced():
    played = GAME.play(start(GAME), 0, "c3 - c1 - a3 - c3")
    assert played.move == "c3-c1-a3-c3"
    assert played.events == [Jumps(["c3", "c1", "a3", "c3"], ["c2", "b2", "b3"], undone=False)]
    assert GAME.view(played.state, 0).board == [".....", "...x.", "..xx.", ".xxx.", "....."]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("c3-c4", "not a jump"),
        ("b2-d2", "already an almond on d2"),
        ("b2-b0", "not on the board"),
        ("a1-c3", "no almond on a1"),
        ("c3-c5-c3", "no almond on c4 to jump over"),
        ("c3", "each square that it lands on"),
        ("c3-", "not on the board"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(move)


def test_a_stuck_board_stays_open_for_undo():
    state = after(*DEAD_END)
    assert GAME.view(state, 0).stuck
    assert GAME.outcome(state) is None
    assert GAME.legal(state, 0) == ["undo"]


def test_undo_and_redo_take_a_whole_chain_and_undone_moves_do_not_count():
    assert GAME.view(after(*DEAD_END, "undo"), 0).board == GAME.view(after(), 0).board
    assert after(*DEAD_END, "undo", "redo") == after(*DEAD_END)
    assert after(*DEAD_END, "undo", *DUDENEY) == after(*DUDENEY)


def test_following_hints_takes_the_fewest_moves():
    state = start(GAME)
    while not GAME.outcome(state):
        state = GAME.play(state, 0, GAME.hint(state, 0).move).state
    assert GAME.outcome(state).scores == (4,)


def test_a_hint_says_how_far_back_a_solution_lies():
    hint = GAME.hint(after("c3-c1", "c4-a4-c2-e4", "c1-e3-e5-c3"), 0)
    assert hint.move is None
    assert hint.message == "It cannot be solved from here. Undo 2 moves."


def test_5792_positions_can_be_reached():
    seen, frontier = {START}, {START}
    while frontier:
        frontier = {left for almonds in frontier for _, left in chains(almonds)} - seen
        seen |= frontier
    assert len(seen) == 5792


def test_reference_attempts():
    for vector in vectors("nine-almonds"):
        state = after(*vector["moves"])
        view, outcome = GAME.view(state, None), GAME.outcome(state)
        assert (view.board, view.stuck) == (vector["final"], not vector["solved"])
        assert list(outcome.winners if outcome else ()) == vector["winners"]


@pytest.mark.parametrize("depth", [3, pytest.param(8, marks=pytest.mark.deep)])
def test_perft(depth):
    assert [perft(GAME, start(GAME), n + 1) for n in range(depth)] == PERFT[:depth]
