import pytest
from msgspec.structs import replace

from parlour.bots.choose import choose_move, pause
from parlour.games.mahjong import Mahjong
from parlour.games.mahjong.state import shape_of
from tests.support.mahjong import position
from tests.support.rules import start

GAME = Mahjong()
EAST = "wind-east"


def play_out(state, level, seed="bot"):
    """Seat 0 plays until it has won or may no longer move."""
    moves = []
    while 0 in GAME.to_move(state):
        assert len(moves) < 400
        moves.append(choose_move("mahjong", state, 0, level, 5, f"{seed}/{len(moves)}"))
        state = GAME.play(state, 0, moves[-1]).state
    return state, moves


@pytest.mark.parametrize("level", range(1, 6))
def test_every_level_clears_its_board_in_a_race(level):
    state, _ = play_out(start(GAME, 2, number=level, layout="teacup"), level)
    assert GAME.outcome(state).winners == (0,)


@pytest.mark.parametrize("tiles", [2, 10, 150])
@pytest.mark.parametrize("tournament", [False, True])
def test_it_plays_layouts_of_any_size(tiles, tournament):
    layout = [(4 * (n // 2), 0, n % 2) for n in range(tiles - 2)] + [(0, 4, 0), (4, 4, 0)]
    state, _ = play_out(start(GAME, 2, layout=layout, tournament=tournament), level=2)
    assert state.boards[0].left < tiles


def test_where_no_shuffle_helps_it_undoes_and_then_shuffles():
    state = position(dict.fromkeys([(0, 0, 0), (4, 0, 0), (8, 0, 0), (8, 0, 1)], EAST), seats=2)
    state, moves = play_out(GAME.play(state, 0, "0-1").state, level=3)
    assert moves[:2] == ["undo", "shuffle"]
    assert GAME.outcome(state).winners == (0,)


def test_covered_faces_make_no_difference_even_where_the_view_has_them():
    for number in range(5):
        state = start(GAME, 2, number=number)
        board, shape = state.boards[0], shape_of("turtle")
        hidden = [tile for tile in range(144) if shape.is_hidden(tile, board.present)]
        swapped = dict(zip(hidden, reversed(hidden), strict=True))
        tiles = bytes(board.tiles[swapped.get(tile, tile)] for tile in range(144))
        other = replace(state, boards=(replace(board, tiles=tiles),) * 2)
        assert GAME.view(other, 0) != GAME.view(state, 0)
        assert len({choose_move("mahjong", s, 0, 3, 5, "bot") for s in (state, other)}) == 1


def test_each_level_is_quicker_than_the_last_and_none_inhumanly_so():
    paces = [pause("mahjong", level) for level in range(1, 6)]
    assert paces == sorted(set(paces), reverse=True)
    assert paces[-1] >= 2


@pytest.mark.parametrize("level", range(2, 6))
def test_it_works_out_what_lies_under_a_tile(level):
    places = [(0, 0, 0), (4, 0, 0), (8, 0, 0), (8, 0, 1)]
    state = position(dict.fromkeys(places, EAST), seats=2, tournament=True)
    moves = {choose_move("mahjong", state, 0, level, 5, str(seed)) for seed in range(20)}
    assert moves == {"0-3", "1-3"}


@pytest.mark.deep
@pytest.mark.parametrize(("level", "games"), [(2, 100), (3, 60), (4, 30), (5, 15)])
def test_thinking_leaves_fewer_tiles_in_a_tournament_than_chance(level, games):
    deals = [start(GAME, number=number, tournament=True) for number in range(games)]
    by_chance, by_thought = (
        sum(play_out(deal, each, deal.number)[0].boards[0].left for deal in deals) / games
        for each in (1, level)
    )
    print(f"Level {level} left {by_thought:.0f} tiles, where level 1 left {by_chance:.0f}.")
    assert by_thought < by_chance
