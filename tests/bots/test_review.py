from parlour.bots.review import judge_move
from parlour.games.kalah import State
from parlour.games.registry import GAMES
from tests.support.rules import start


def kalah(near, near_store, far, far_store, turn):
    return State((*near, near_store, *far, far_store), turn, False, "always", False)


def test_missing_a_winning_capture_is_a_blunder_with_the_capture_as_the_better_move():
    # Pit 1 ends in the empty pit 2, opposite the 5.
    state = kalah((1, 0, 2), 8, (0, 5, 1), 11, turn=0)
    judged = judge_move("kalah", state, 0, "3")
    assert (judged.best, judged.grade, judged.exact) == ("1", "blunder", True)
    assert (judged.before, judged.after) == (4, 0)

    mirrored = judge_move("kalah", kalah((0, 5, 1), 11, (1, 0, 2), 8, turn=1), 1, "3")
    assert (mirrored.before, mirrored.after) == (-judged.before, -judged.after)
    assert mirrored.standing == tuple(-standing for standing in judged.standing)


def test_the_best_move_loses_nothing():
    judged = judge_move("kalah", kalah((1, 0, 2), 8, (0, 5, 1), 9, turn=0), 0, "1")
    assert (judged.best, judged.grade, judged.after) == ("1", None, judged.before)


def test_a_loss_is_no_mistake_once_the_game_is_decided():
    judged = judge_move("kalah", kalah((1, 0, 2), 40, (0, 5, 1), 2, turn=0), 0, "3")
    assert (judged.best, judged.grade) == ("1", None)


def test_a_sure_win_at_oware_shows_as_its_margin():
    game = GAMES["oware"]
    ring = (0, 0, 0, 0, 0, 1, 24, 1, 0, 0, 0, 0, 3, 19)
    state = game.state_type(ring, 0, (bytes((*ring[:6], *ring[7:13], 0)),))
    assert judge_move("oware", state, 0, "6").after == 26 - 22


def test_a_guess_is_not_called_exact():
    judged = judge_move("reversi", start(GAMES["reversi"]), 0, "f5")
    assert (judged.exact, judged.grade) == (False, None)
