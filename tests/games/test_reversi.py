import pytest

from parlour.games import IllegalMove
from parlour.games.reversi import End, Flip, Pass, Reversi, State
from tests.support.rules import perft, play_all, start, vectors

REVERSI = Reversi()
PERFT = [4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005320, 24571192]


def position(*rows):
    marks = "".join(rows)
    return State(tuple(sum(1 << n for n, m in enumerate(marks) if m == c) for c in "xo"), 0)


def test_black_opens_beside_a_white_disc():
    assert REVERSI.legal(start(REVERSI), 0) == ["d3", "c4", "f5", "e6"]


def test_every_enclosed_run_turns_and_no_other():
    played = REVERSI.play(position(".oox....", "oo......", "o.x....."), 0, "a1")
    assert played.events[0] == Flip([("b1", "c1"), ("b2",)])
    assert REVERSI.view(played.state, None).board[:3] == ("xxxx....", "ox......", "o.x.....")


def test_a_run_does_not_wrap_round_the_edge():
    assert REVERSI.legal(position("......xo", "........", "ox......"), 0) == []


def test_a_seat_without_a_move_passes():
    played = REVERSI.play(position("xo......", "........", "xo......"), 0, "c1")
    assert played.events[1:] == [Pass(1)]
    assert REVERSI.to_move(played.state) == (0,)


@pytest.mark.parametrize(("row", "ending"), [("xo......", "wipe_out"), ("xo.....o", "blocked")])
def test_the_game_ends_when_neither_can_move(row, ending):
    played = REVERSI.play(position(row), 0, "c1")
    assert played.events[1:] == [End(ending)]
    assert REVERSI.outcome(played.state).winners == (0,)


@pytest.mark.parametrize(
    ("move", "why"), [("d4", "already"), ("a1", "nothing"), ("i9", "a1 to h8"), ("pass", "a1 to")]
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        REVERSI.play(start(REVERSI), 0, move)


def test_reference_games():
    for vector in vectors("reversi"):
        state = play_all(REVERSI, start(REVERSI), vector["moves"])
        assert list(REVERSI.view(state, None).board) == vector["final"]
        outcome = REVERSI.outcome(state)
        assert [*outcome.scores, *outcome.winners] == vector["scores"] + vector["winners"]


@pytest.mark.parametrize("depth", [7, pytest.param(10, marks=pytest.mark.deep)])
def test_perft(depth):
    assert [perft(REVERSI, start(REVERSI), n + 1) for n in range(depth)] == PERFT[:depth]
