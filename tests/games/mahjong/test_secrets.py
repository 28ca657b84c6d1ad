from itertools import combinations

import msgspec
import pytest
from msgspec.structs import replace

from parlour.games import IllegalMove
from parlour.games.conformance import check_game
from parlour.games.mahjong import Mahjong
from parlour.games.mahjong.board import TAKEN
from parlour.games.mahjong.state import MAX_NUMBER
from parlour.games.mahjong.view import Take
from tests.support.mahjong import hidden_tiles, solution
from tests.support.rules import play_all, start

GAME = Mahjong()


def other_secrets(state, viewer):
    """Another game number, other hidden and removed faces, and other tiles gone from rivals."""
    boards = []
    for seat, board in enumerate(state.boards):
        tiles = GAME.view(state, seat).tiles
        hidden = hidden_tiles(msgspec.to_builtins(tiles))
        changed = [
            TAKEN if face >= TAKEN else (face + 5) % 42 if tile in hidden else face
            for tile, face in enumerate(board.tiles)
        ]
        if state.is_race and seat != viewer:
            changed = [face if face >= TAKEN or face >= 34 else 33 - face for face in changed]
        boards.append(replace(board, tiles=bytes(changed)))
    return replace(state, number=state.number // 2, boards=tuple(boards))


@pytest.mark.parametrize("seats", [1, 2])
def test_no_tournament_view_depends_on_a_secret(seats):
    options = {"tournament": True, "layout": "teacup"}
    assert GAME.outcome(check_game(GAME, options, seats, scramble=other_secrets))


def test_a_face_is_sent_exactly_when_a_quarter_of_it_can_be_seen():
    state = start(GAME, number=3, tournament=True)
    counts = []
    for move in solution(3):
        tiles = msgspec.to_builtins(GAME.view(state, 0).tiles)
        assert {tile["id"] for tile in tiles if tile["face"] is None} == hidden_tiles(tiles)
        counts.append(len(hidden_tiles(tiles)))
        state = GAME.play(state, 0, move).state
    assert counts[0] == 36 + 16 + 4


def test_no_answer_to_any_pair_depends_on_a_hidden_face():
    def answer(state, move):
        try:
            played = GAME.play(state, 0, move)
        except IllegalMove as error:
            return str(error)
        return played.events[0], played.told.move

    state = play_all(GAME, start(GAME, number=3, tournament=True), solution(3)[:10])
    other = other_secrets(state, 0)
    assert other.boards != state.boards
    for first, second in combinations(range(144), 2):
        assert answer(state, f"{first}-{second}") == answer(other, f"{first}-{second}")


@pytest.mark.parametrize("viewer", [1, None])
def test_a_tournament_race_looks_the_same_whichever_pair_a_rival_took(viewer):
    state = start(GAME, 2, tournament=True)
    one, other = (GAME.play(state, 0, move) for move in GAME.legal(state, 0)[:2])
    assert GAME.view(one.state, viewer) == GAME.view(other.state, viewer)
    assert one.told == other.told
    assert (one.told.move, one.told.events) == ("?", [Take(None, 142)])
    assert one.reveals
    assert len(GAME.view(GAME.disclose(one.state), viewer).racers[0].faces) == 142


@pytest.mark.parametrize(("seats", "tournament"), [(1, True), (2, False), (2, True)])
def test_a_drawn_number_is_long_and_secret_until_the_end(seats, tournament):
    state = start(GAME, seats, tournament=tournament, layout="teacup")
    assert GAME.has_secrets(state)
    assert 10**12 < state.number <= MAX_NUMBER
    assert [GAME.view(state, viewer).number for viewer in (0, None)] == [None, None]
    assert GAME.view(GAME.disclose(state), None).number == state.number
    end = play_all(GAME, state, solution(state.number, "teacup"))
    assert GAME.view(end, None).number == state.number
    assert GAME.view(start(GAME, seats, tournament=tournament, number=5), None).number == 5


def test_a_casual_solo_game_has_a_short_number_and_no_secrets():
    state = start(GAME)
    assert not GAME.has_secrets(state)
    assert 0 < GAME.view(state, None).number < 10**6
