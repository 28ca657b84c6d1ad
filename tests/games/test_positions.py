"""Kalah, Oware and Reversi from the option `position`."""

import msgspec
import pytest

from parlour.features.rooms import offers, seating
from parlour.features.rooms.views import state_frame
from parlour.games.conformance import check_game
from parlour.games.game import NoOptions
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from tests.support.rooms import Sitting, deadline
from tests.support.rules import start


def pits(first, second, stores=(0, 0), turn=1):
    return {"pits": [first, second], "stores": list(stores), "turn": turn}


def board(*rows, turn=1):
    return {"board": [*rows, *["........"] * (8 - len(rows))], "turn": turn}


POSITIONS = {
    "kalah": pits([3, 2, 1], [4, 0, 2], (7, 3)),
    "oware": pits([1, 0, 3, 0, 5, 2], [2, 2, 0, 1, 4, 0], (18, 10)),
    "reversi": board("........", "........", "........", "...ox...", "...xxx.."),
}


@pytest.mark.parametrize("game", POSITIONS)
def test_play_starts_from_the_position_and_conforms(game):
    rules, position = GAMES[game], POSITIONS[game]
    state = start(rules, position=position)
    view = msgspec.json.decode(msgspec.json.encode(rules.view(state, None)))
    assert position.items() <= (view | {"turn": rules.to_move(state)[0]}).items()
    assert rules.outcome(check_game(rules, {"position": position}))


@pytest.mark.parametrize("game", POSITIONS)
def test_the_clock_a_takeback_and_a_rematch_go_by_the_position(game):
    sitting = Sitting(game, {"initial": 60}, position=POSITIONS[game])
    first = sitting.room.state
    assert [own.since for own in sitting.room.clock.seats] == [None, 0]
    assert deadline(sitting.room) == 45_000
    assert state_frame("r", 1, sitting.room, None).from_position
    sitting.move()
    for player in "ba":
        sitting.apply(offers.agree, player, "takeback", 0, moves=sitting.moves)
    assert (sitting.room.state, sitting.room.to_move) == (first, (1,))
    rematch, _ = seating.open_room(offers.rematch_plan(sitting.room), 0, 0)
    assert (rematch.state, rematch.seats[1].player) == (first, "a")


@pytest.mark.parametrize("given", [{}, {"position": None}])
@pytest.mark.parametrize("game", POSITIONS)
def test_a_room_without_a_position_never_mentions_one(game, given):
    room = Sitting(game, **given).room
    usual = {"pits": 6, "stones": 4, "capture": "always", "tie": "draw"}
    assert room.options == (usual if game == "kalah" else {})
    assert b"position" not in msgspec.json.encode(state_frame("r", 1, room, None))


@pytest.mark.parametrize("game", ["oware", "reversi"])
def test_programs_can_still_set_up_with_no_options(game):
    assert GAMES[game].setup(NoOptions(), 2, "") == start(GAMES[game])


def test_a_reversi_seat_without_a_move_passes_at_the_start():
    assert start(GAMES["reversi"], position=board("xo......", turn=1)).turn == 0


def test_the_rows_of_a_kalah_position_set_its_pits():
    assert Sitting(position=POSITIONS["kalah"]).room.options["pits"] == 3
    with pytest.raises(Refusal, match="must be 4"):
        Sitting(pits=4, position=POSITIONS["kalah"])


@pytest.mark.parametrize(
    ("game", "position", "reason"),
    [
        ("kalah", pits([1, 1], [1]), "same number of pits"),
        ("kalah", pits([1], [1], [0]), "two stores"),
        ("kalah", {"pits": [], "stores": [0, 0], "turn": 0}, "two rows"),
        ("kalah", pits([1] * 13, [1] * 13), "1 to 12 pits"),
        ("kalah", pits([], []), "1 to 12 pits"),
        ("kalah", pits([1, -1], [1, 1]), "negative"),
        ("kalah", pits([1], [10**30]), "at most 576"),
        ("kalah", pits([0, 0], [1, 1]), "a row is empty"),
        ("kalah", pits([1], [1], turn=2), "turn"),
        ("oware", pits([6] * 4, [6] * 4), "must be 6"),
        ("oware", pits([4] * 6, [4] * 6, (1, 0)), "48 stones"),
        ("oware", pits([1] * 6, [1] * 6, (25, 11)), "more than half"),
        ("oware", pits([0] * 6, [2, 0, 0, 0, 0, 0], (23, 23)), "can't sow"),
        ("reversi", board("xo"), "8 rows of 8"),
        ("reversi", board("xo..?..x"), "8 rows of 8"),
        ("reversi", board("xx......"), "neither side"),
        ("reversi", POSITIONS["kalah"], "unknown field"),
    ],
)
def test_an_impossible_position_is_refused_with_its_reason(game, position, reason):
    with pytest.raises(Refusal, match=reason) as caught:
        Sitting(game, position=position)
    assert caught.value.code == "bad_options"
