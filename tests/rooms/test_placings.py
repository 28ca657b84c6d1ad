"""What `GameEnded` says of each seat's place."""

import warnings

import pytest

from parlour.features.rooms import endings, offers
from parlour.features.rooms.effects import placings
from parlour.games.conformance import ConformanceWarning, check_game
from parlour.games.registry import GAMES
from tests.support.rooms import Sitting


def test_a_resignation_a_draw_and_an_abort():
    sitting = Sitting()
    assert placings(endings.resign(sitting.room, "a", None, 0)) == (2, 1)
    assert placings(endings.abort(sitting.room, "a", 0)) == ()
    sitting.apply(offers.agree, "a", "draw", 0)
    assert placings(sitting.apply(offers.agree, "b", "draw", 0)) == (1, 1)


def test_someone_who_left_earlier_is_behind_the_one_who_lost_at_the_end():
    sitting = Sitting("lorenzo", seats=3)
    sitting.apply(endings.resign, "b", None, 0)
    assert placings(sitting.apply(endings.resign, "a", None, 0)) == (2, 3, 1)


def test_racers_are_placed_by_the_tiles_that_they_have_left():
    sitting = Sitting("mahjong", seats=3, layout=[[4 * n, 0, 0] for n in range(4)])
    for seat in (2, 1, 1):
        sitting.move(seat=seat)
    assert placings(sitting.room) == (3, 1, 2)


def test_lorenzos_families_are_placed_by_their_points():
    sitting = Sitting("lorenzo", seats=3, leaders=False)
    while sitting.room.to_move:
        legal = GAMES["lorenzo"].legal(sitting.room.state, sitting.room.to_move[0])
        sitting.move(next(move for move in legal if move != "undo"))
    places, scores = placings(sitting.room), sitting.room.result.scores
    assert sorted(places) == [1, 2, 3]
    assert [scores[places.index(n)] for n in (1, 2, 3)] == sorted(scores, reverse=True)


@pytest.mark.parametrize(
    "own",
    [
        ("gold", "silver"),
        lambda self, state, seat: 1,
        lambda self, state: 1 / 0,
        lambda self, state: 7,
        lambda self, state: ["a1", "b2"],
        lambda self, state: [5],
        lambda self, state: {"a1": 0},
    ],
)
def test_an_older_plug_in_may_mean_something_else_by_placings(monkeypatch, own):
    monkeypatch.setattr(type(GAMES["kalah"]), "placings", own)
    sitting = Sitting(pits=2, stones=1)
    while sitting.room.to_move:
        sitting.move()
    winners = sitting.room.result.winners
    assert placings(sitting.room) == tuple(1 if seat in winners else 2 for seat in (0, 1))
    with warnings.catch_warnings(action="ignore", category=ConformanceWarning):
        assert check_game(GAMES["kalah"])
