from itertools import permutations

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.games import IllegalMove
from parlour.games.magic_square import MagicSquare, search
from parlour.games.magic_square.hints import keeps
from parlour.games.magic_square.lines import is_magic
from parlour.games.magic_square.rules import Lift, Place
from parlour.refusal import Refusal
from tests.support.rules import play_all, start, vectors

GAME = MagicSquare()
PERFT = [81, 5184, 254016, 9144576]


def after(moves="", **options):
    return play_all(GAME, start(GAME, **options), moves.split())


def follow_hints(state):
    while not GAME.outcome(state):
        hint = GAME.hint(state, 0)
        assert hint.move, hint.message
        state = GAME.play(state, 0, hint.move).state
    return GAME.view(state, 0)


@pytest.fixture(scope="module")
def magic_boards():
    rows_agree = (b for b in permutations(range(9)) if sum(b[:3]) == sum(b[3:6]) == 12)
    return [board for board in rows_agree if is_magic(board)]


def test_eight_full_boards_of_size_3_are_magic(magic_boards):
    assert [board[4] for board in magic_boards] == [4] * 8


def test_the_target_follows_the_lowest_piece():
    assert GAME.view(after(size=4), 0).target == 34
    assert GAME.view(after(lowest=-4), 0).target == 0


def test_a_move_is_kept_in_its_standard_spelling():
    assert GAME.play(after(), 0, "b2 = +05").move == "b2=5"
    assert GAME.play(after(lowest=-4), 0, "b2=-0").move == "b2=0"


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("b2=4", "already holds 5"),
        ("a1=5", "already on b2"),
        ("b2:=5", "already on b2"),
        ("a1=10", "from 1 to 9"),
        ("a1=0", "from 1 to 9"),
        ("d1=4", "from a1 to c3"),
        ("a1=", "no piece on a1"),
        ("a1", "a square and a piece"),
        ("a1=٣", "a square and a piece"),
        ("redo", "nothing to redo"),
    ],
)
def test_an_illegal_move_says_why(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        GAME.play(after("b2=5"), 0, move)


@pytest.mark.parametrize("options", [{"size": 0}, {"size": 13}, {"lowest": 1000}, {"size": "3"}])
def test_options_out_of_range_are_refused(options):
    with pytest.raises(Refusal):
        start(GAME, **options)


def test_a_lift_is_undone_and_redone_like_a_placement():
    assert GAME.play(after("b2=5 b2="), 0, "undo").events == [Place("b2", 5)]
    assert GAME.play(after("b2=5 b2= undo"), 0, "redo").events == [Lift("b2", 5)]
    views = [GAME.view(after(moves), 0) for moves in ("", "b2=5", "b2=5 undo", "b2=5 undo a1=1")]
    assert [(view.can_undo, view.can_redo) for view in views] == [
        (False, False),
        (True, False),
        (False, True),
        (True, False),
    ]


@pytest.mark.parametrize(
    ("move", "board", "event"),
    [
        ("a2:=1", [[None, 2], [1, None]], Place("a2", 1, origin="a1")),
        ("b1:=1", [[2, 1], [None, None]], Place("b1", 1, origin="a1", ousted=2)),
        ("a1:=4", [[4, 2], [None, None]], Place("a1", 4, ousted=1)),
    ],
)
def test_a_shift_a_swap_and_a_replacement_are_each_one_step(move, board, event):
    before = after("a1=1 b1=2", size=2)
    played = GAME.play(before, 0, move)
    assert (played.move, played.events) == (move, [event])
    assert [list(row) for row in GAME.view(played.state, 0).board] == board
    undone = GAME.play(played.state, 0, "undo").state
    assert undone.board == before.board
    assert GAME.play(undone, 0, "redo").state == played.state


def test_a_state_that_was_stored_before_swaps_opens():
    stored = [1, [0, None, None, None], [[[0, 0, False]], [[1, 1, False]]]]
    state = msgspec.convert(stored, GAME.state_type)
    assert state == after("a1=1 b1:=2 undo", size=2)


def test_a_full_board_that_is_not_magic_stays_open():
    state = after("a1=1 a2=2 b1=3 b2=4", size=2)
    assert GAME.view(state, 0).stuck
    assert GAME.legal(state, 0) == ["undo", "a1=", "b1=", "a2=", "b2="]


@pytest.mark.parametrize("size", [1, *range(3, 13)])
def test_following_hints_solves_every_size(size):
    assert follow_hints(after(size=size, lowest=-7)).pieces == []


def test_hints_keep_the_players_own_pieces():
    view = follow_hints(after("b2=1 a1=16", size=4))
    assert (view.board[1][1], view.board[0][0]) == (1, 16)


def test_the_largest_board_is_completed_around_placed_pieces():
    board = (143, 0, 77, *[None] * 141)
    found = search.complete(board)
    assert is_magic(found) and keeps(found, board) and sorted(found) == list(range(144))


@given(st.permutations(range(9)), st.permutations(range(9)), st.integers(0, 4))
def test_the_search_agrees_with_the_list_of_all_solutions(magic_boards, squares, ranks, placed):
    pieces = dict(zip(squares[:placed], ranks, strict=False))
    board = tuple(map(pieces.get, range(9)))
    solutions = [magic for magic in magic_boards if keeps(magic, board)]
    assert search.complete(board) in (solutions or ["impossible"])


@pytest.mark.parametrize(
    ("moves", "size", "message"),
    [
        ("", 2, "No square of size 2"),
        ("a1=1 b1=2", 3, "cannot be solved from here: row 1 cannot make 15"),
        ("b2=4", 3, "cannot be solved from here"),
    ],
)
def test_a_hint_says_when_there_is_no_solution(moves, size, message):
    hint = GAME.hint(after(moves, size=size), 0)
    assert hint.move is None
    assert message in hint.message


def test_a_hint_that_runs_out_of_work_does_not_claim_that_there_is_no_solution(monkeypatch):
    monkeypatch.setattr(search, "MAX_PLACEMENTS", 10)
    monkeypatch.setattr(search, "MAX_SWAPS", 10)
    hint = GAME.hint(after("a1=1", size=5), 0)
    search.complete.cache_clear()
    assert hint.move is None
    assert "gave up" in hint.message


def test_reference_attempts():
    for vector in vectors("magic-square"):
        state = after(" ".join(vector["moves"]), **vector["options"])
        view, outcome = GAME.view(state, None), GAME.outcome(state)
        assert (view.board, view.stuck) == (vector["final"], not vector["solved"])
        assert list(outcome.winners if outcome else ()) == vector["winners"]


def placements(state, depth):
    """Perft, without the lifts and undos that only a room allows."""
    moves = [move for move in GAME.legal(state, 0) if move[-1].isdigit()]
    if depth == 1:
        return len(moves)
    return sum(placements(GAME.play(state, 0, move).state, depth - 1) for move in moves)


@pytest.mark.parametrize("depth", [3, pytest.param(4, marks=pytest.mark.deep)])
def test_perft(depth):
    assert [placements(after(), n + 1) for n in range(depth)] == PERFT[:depth]
