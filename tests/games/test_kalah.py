import msgspec
import pytest

from parlour.games import IllegalMove
from parlour.games.kalah import Again, Capture, Kalah, Sow, State, Sweep
from tests.support.rules import perft, play_all, start, vectors
from tests.support.shared import shared_lines

KALAH = Kalah()
PERFT = {
    (4, "nonempty"): [6, 35, 185, 942, 4690, 23233, 114430, 563055, 2763490],
    (4, "always"): [6, 35, 185, 942, 4685, 23169, 113959, 559885, 2743126],
    (4, "never"): [6, 35, 185, 949, 4782, 23964, 119377, 595400, 2968235],
    (6, "nonempty"): [6, 35, 190, 1056, 5882, 32243, 177827, 962153, 5197521],
    (6, "always"): [6, 35, 190, 1056, 5882, 32243, 177804, 961846, 5194136],
    (6, "never"): [6, 35, 190, 1056, 5883, 32289, 178663, 971821, 5299194],
}


def position(south, north, capture="always", finisher=False):
    return State((*south, *north), 0, False, capture, finisher)


def test_a_last_stone_in_the_store_moves_again():
    played = KALAH.play(start(KALAH), 0, "3")
    assert KALAH.view(played.state, None).pits[0] == (4, 4, 0, 5, 5, 5)
    assert played.events == [Sow(2, [3, 4, 5, 6]), Again()]
    assert KALAH.to_move(played.state) == (0,)


def test_sowing_skips_the_opponents_store():
    played = KALAH.play(position([1, 0, 0, 0, 0, 8, 0], [4, 4, 4, 4, 4, 4, 0]), 0, "6")
    assert played.state.ring == (2, 0, 0, 0, 0, 0, 1, 5, 5, 5, 5, 5, 5, 0)


def test_thirteen_stones_end_in_their_own_pit_and_capture():
    played = KALAH.play(position([13, 0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 2, 0]), 0, "1")
    assert played.events[1] == Capture((0, 12), 4)


@pytest.mark.parametrize(("capture", "store"), [("always", 1), ("nonempty", 0), ("never", 0)])
def test_a_lone_stone_that_faces_nothing(capture, store):
    played = KALAH.play(position([1, 0, 2, 0], [3, 0, 3, 0], capture), 0, "1")
    assert KALAH.scores(played.state) == (store, 0)


@pytest.mark.parametrize(("finisher", "winners"), [(False, (0, 1)), (True, (0,))])
def test_an_empty_row_ends_the_game_even_on_an_extra_turn(finisher, winners):
    played = KALAH.play(position([0, 1, 3], [2, 1, 1], finisher=finisher), 0, "2")
    assert played.events[-1] == Sweep((0, 3))
    assert KALAH.outcome(played.state).winners == winners


@pytest.mark.parametrize("move", ["", "0", "7", "13", "-1", "1.0", "٣", "01", "3"])
def test_only_ones_own_filled_pits_can_be_sown(move):
    with pytest.raises(IllegalMove):
        KALAH.play(play_all(KALAH, start(KALAH), ["3"]), 0, move)


@pytest.mark.parametrize("ours", [True, False], ids=["vectors", "perfect play"])
def test_reference_games(ours):
    for vector in vectors("kalah") if ours else shared_lines("kalah/samples/perfect-play.jsonl"):
        state = play_all(KALAH, start(KALAH, **vector["options"]), vector["moves"])
        assert msgspec.json.decode(msgspec.json.encode(KALAH.view(state, None))) == vector["final"]
        outcome = KALAH.outcome(state)
        assert [*outcome.scores, *outcome.winners] == vector["scores"] + vector["winners"]


@pytest.mark.parametrize("depth", [7, pytest.param(9, marks=pytest.mark.deep)])
@pytest.mark.parametrize(("stones", "capture"), PERFT)
def test_perft(stones, capture, depth):
    state = start(KALAH, stones=stones, capture=capture)
    assert [perft(KALAH, state, n + 1) for n in range(depth)] == PERFT[stones, capture][:depth]
