import pytest

from parlour.games import IllegalMove
from parlour.games.kalah import Capture, Sweep
from parlour.games.oware import End, GrandSlam, MustFeed, Oware, State
from tests.support.rules import perft, play_all, start, vectors

OWARE = Oware()
PERFT = [6, 36, 190, 1014, 5219, 27332, 139157, 711414, 3592872]


def position(south, north):
    return State((*south, *north), 0, ())


def test_sowing_skips_the_stores_and_the_emptied_pit():
    played = OWARE.play(position([12, 0, 0, 0, 0, 0, 0], [4, 4, 4, 4, 4, 4, 0]), 0, "1")
    assert played.state.ring == (0, 2, 1, 1, 1, 1, 0, 5, 5, 5, 5, 5, 5, 0)


def test_a_capture_runs_backwards_over_twos_and_threes():
    played = OWARE.play(position([1, 0, 0, 0, 0, 4, 0], [1, 3, 2, 1, 1, 0, 0]), 0, "6")
    assert played.events[1] == Capture((10, 9), 5)
    assert played.state.ring[6:] == (5, 2, 4, 0, 0, 1, 0, 0)


def test_a_grand_slam_takes_nothing():
    played = OWARE.play(position([1, 0, 0, 0, 0, 2, 0], [1, 2, 0, 0, 0, 0, 0]), 0, "6")
    assert played.events[1:] == [GrandSlam((8, 7))]
    assert played.state.ring[6:] == (0, 2, 3, 0, 0, 0, 0, 0)


def test_an_empty_row_must_be_fed():
    played = OWARE.play(position([0, 0, 0, 0, 0, 1, 0], [3, 0, 0, 3, 0, 0, 0]), 0, "6")
    assert played.events[1:] == [MustFeed()]
    assert OWARE.view(played.state, None).must_feed
    assert OWARE.legal(played.state, 1) == ["4"]
    with pytest.raises(IllegalMove, match="must feed"):
        OWARE.play(played.state, 1, "1")


def test_a_seat_that_cannot_feed_keeps_its_stones():
    played = OWARE.play(position([0, 0, 0, 0, 0, 1, 22], [3, 0, 0, 0, 0, 0, 22]), 0, "6")
    assert played.events[1:] == [End("cannot_feed"), Sweep((0, 4))]
    assert OWARE.outcome(played.state).scores == (22, 26)


def test_reference_games():
    endings = {"majority": "majority", "repetition": "repetition", "cannot_feed": "cannot-feed"}
    for vector in vectors("oware"):
        state = play_all(OWARE, start(OWARE), vector["moves"])
        view, outcome = OWARE.view(state, None), OWARE.outcome(state)
        assert {"pits": [*map(list, view.pits)], "stores": [*view.stores]} == vector["final"]
        assert [*outcome.scores, *outcome.winners] == vector["scores"] + vector["winners"]
        assert f"end-{endings[view.ending]}" in vector["tags"]


@pytest.mark.parametrize("depth", [7, pytest.param(9, marks=pytest.mark.deep)])
def test_perft(depth):
    assert [perft(OWARE, start(OWARE), n + 1) for n in range(depth)] == PERFT[:depth]
