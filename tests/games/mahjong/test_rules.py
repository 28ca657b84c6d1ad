from collections import Counter

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.games import IllegalMove, Outcome
from parlour.games.conformance import check_game
from parlour.games.mahjong import Mahjong
from parlour.games.mahjong.board import MAX_SHUFFLES, Board, can_shuffle
from parlour.games.mahjong.clearing import clear_with_care
from parlour.games.mahjong.shape import Shape
from parlour.games.mahjong.state import shape_of
from parlour.games.mahjong.view import PutBack, Shuffle, Stuck, Take
from tests.support.mahjong import pairs_in, position, solution
from tests.support.rules import play_all, start

GAME = Mahjong()
TURTLE = shape_of("turtle")
EAST, RED = "wind-east", "dragon-red"

# 0-1 strands 2 under 3. The way to win is 0-3, 1-2 and 4-5.
TRAP = {
    (0, 0, 0): EAST,
    (4, 0, 0): EAST,
    (8, 0, 0): EAST,
    (8, 0, 1): EAST,
    (0, 4, 2): RED,
    (4, 4, 2): RED,
}


def free_without(*gone):
    present = TURTLE.everything - sum(1 << TURTLE.places.index(place) for place in gone)
    return {TURTLE.places[tile] for tile in TURTLE.free(present)}


def play(state, *turns):
    for seat, move in turns:
        assert seat in GAME.to_move(state)
        state = GAME.play(state, seat, move).state
    return state


def test_the_turtle_has_its_layers_and_35_free_tiles():
    assert Counter(z for _, _, z in TURTLE.places) == {0: 87, 1: 36, 2: 16, 3: 4, 4: 1}
    assert Counter(z for _, _, z in free_without()) == {0: 14, 1: 12, 2: 8, 4: 1}


@pytest.mark.parametrize(
    ("gone", "freed"),
    [
        ([(13, 7, 4)], {(12, 6, 3), (14, 6, 3), (12, 8, 3), (14, 8, 3)}),
        ([(0, 7, 0)], {(2, 6, 0), (2, 8, 0)}),
        ([(28, 7, 0)], {(26, 7, 0)}),
        ([(28, 7, 0), (26, 7, 0)], {(24, 6, 0), (24, 8, 0)}),
    ],
)
def test_a_tile_between_rows_blocks_both(gone, freed):
    assert free_without(*gone) - free_without() == freed


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 3), st.integers(0, 3)), max_size=25))
def test_a_tile_is_free_when_uncovered_and_open_on_one_side(candidates):
    places = []
    for x, y, z in candidates:
        if not any(c == z and abs(a - x) <= 1 and abs(b - y) <= 1 for a, b, c in places):
            places.append((x, y, z))
    shape = Shape(places)
    for tile, (x, y, z) in enumerate(shape.places):
        near = [(a - x, c - z) for a, b, c in places if abs(b - y) <= 1]
        covered = any(abs(across) <= 1 and up > 0 for across, up in near)
        expected = not covered and not ((-2, 0) in near and (2, 0) in near)
        assert shape.is_free(tile, shape.everything) == expected
        if expected:
            left, freed = shape.take(shape.everything, tile, tile)
            assert set(freed) == set(shape.free(left)) - set(shape.free(shape.everything))


@pytest.mark.parametrize(
    ("first", "second", "match"),
    [
        ("circle-1", "circle-1", True),
        ("flower-plum", "flower-bamboo", True),
        ("season-spring", "season-winter", True),
        ("flower-plum", "season-spring", False),
        ("flower-bamboo", "bamboo-1", False),
        ("wind-east", "wind-west", False),
        ("circle-1", "bamboo-1", False),
    ],
)
def test_only_flowers_and_seasons_match_without_being_the_same(first, second, match):
    state = position({(0, 0, 0): first, (2, 0, 0): second})
    assert ("0-1" in GAME.legal(state, 0)) == match


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("0-0", "two different"),
        ("0-1", "Tile 1 is blocked on both sides"),
        ("2-3", "Tile 2 is covered"),
        ("0-3", "don't match"),
        ("0-4", "no tile 4"),
        ("0", "like 12-97"),
        ("٠-٣", "like 12-97"),
        ("undo", "nothing to undo"),
        ("redo", "nothing to redo"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason(move, reason):
    state = position({(0, 0, 0): EAST, (2, 0, 0): EAST, (4, 0, 0): RED, (5, 0, 1): RED})
    with pytest.raises(IllegalMove, match=reason):
        GAME.play(state, 0, move)


def test_a_pair_is_recorded_lower_id_first():
    assert GAME.play(position(TRAP), 0, "03 - 0").move == "0-3"


def test_clearing_the_board_wins():
    state = play_all(GAME, position(TRAP), ["0-3", "1-2", "4-5"])
    assert GAME.outcome(state) == Outcome((0,), (6,))
    assert GAME.view(state, 0).removed == [(EAST, EAST), (EAST, EAST), (RED, RED)]
    assert not GAME.view(state, 0).stuck


def test_a_stuck_board_stays_open_and_says_why_no_shuffle_helps():
    played = GAME.play(play_all(GAME, position(TRAP), ["4-5"]), 0, "0-1")
    assert played.events == [Take((EAST, EAST), 2), Stuck()]
    assert GAME.view(played.state, 0).stuck
    assert GAME.outcome(played.state) is None
    assert GAME.legal(played.state, 0) == ["undo"]
    with pytest.raises(IllegalMove, match="the 2 tiles that are left"):
        GAME.play(played.state, 0, "shuffle")


def test_undo_and_redo_walk_through_pairs_and_shuffles():
    states = [start(GAME, number=1)]
    for move in (None, "shuffle", None, None, "shuffle"):
        states.append(play_all(GAME, states[-1], [move or GAME.legal(states[-1], 0)[0]]))
    seen = [(view.tiles, view.removed) for view in (GAME.view(s, 0) for s in states)]
    state = states[-1]
    for move, expected in [*(("undo", s) for s in seen[-2::-1]), *(("redo", s) for s in seen[1:])]:
        state = GAME.play(state, 0, move).state
        assert (GAME.view(state, 0).tiles, GAME.view(state, 0).removed) == expected
    assert GAME.play(states[1], 0, "undo").events == [PutBack(144)]
    assert GAME.play(states[2], 0, "undo").events == [Shuffle(undone=True)]


@pytest.mark.parametrize("move", ["shuffle", "4-5"])
def test_a_new_move_ends_redo(move):
    state = play_all(GAME, position(TRAP), ["0-3", "undo"])
    assert "redo" in GAME.legal(state, 0)
    assert "redo" not in GAME.legal(play_all(GAME, state, [move]), 0)


@pytest.mark.parametrize("number", range(4))
def test_a_shuffle_keeps_places_and_faces_and_can_be_won_by_hints(number):
    before = play_all(GAME, start(GAME, number=number), solution(number)[:45])
    state = GAME.play(before, 0, "shuffle").state
    old, new = GAME.view(before, 0).tiles, GAME.view(state, 0).tiles
    assert old != new
    assert [tile.id for tile in old] == [tile.id for tile in new]
    assert Counter(tile.face for tile in old) == Counter(tile.face for tile in new)
    while GAME.to_move(state):
        state = GAME.play(state, 0, GAME.hint(state, 0).move).state
    assert GAME.outcome(state).winners == (0,)


def test_shuffles_are_limited():
    state = play_all(GAME, position(TRAP), ["shuffle"] * MAX_SHUFFLES)
    assert "shuffle" not in GAME.legal(state, 0)
    with pytest.raises(IllegalMove, match="at most 50"):
        GAME.play(state, 0, "shuffle")


def test_a_hint_avoids_the_trap_and_owns_up_when_it_finds_no_win():
    state = play_all(GAME, position(TRAP), ["4-5"])
    assert GAME.hint(state, 0).move in ("0-3", "1-3")
    assert "no win was found" in GAME.hint(play_all(GAME, position(TRAP), ["0-1"]), 0).message
    assert GAME.hint(play_all(GAME, state, ["0-1"]), 0).move is None


@pytest.mark.parametrize("move", ["undo", "redo", "shuffle"])
def test_a_tournament_has_no_help(move):
    state = play_all(GAME, position(TRAP, tournament=True), ["4-5"])
    assert GAME.legal(state, 0) == ["0-1", "0-3", "1-3"]
    assert GAME.hint(state, 0) is None
    assert GAME.view(state, 0).removed == []
    assert not GAME.restartable(state)
    with pytest.raises(IllegalMove, match="tournament"):
        GAME.play(state, 0, move)


def test_a_stuck_tournament_game_is_lost():
    state = play_all(GAME, position(TRAP, tournament=True), ["4-5", "0-1"])
    assert GAME.outcome(state) == Outcome((), (4,))


def test_racers_move_at_their_own_pace_and_the_first_to_clear_wins():
    state = play(position(TRAP, seats=3), (1, "0-3"), (1, "1-2"), (0, "4-5"))
    assert [racer.left for racer in GAME.view(state, None).racers] == [4, 2, 6]
    assert GAME.view(state, 0).racers[1].faces == [(4, RED), (5, RED)]
    assert len(GAME.view(state, 2).tiles) == 6
    assert GAME.outcome(play(state, (1, "4-5"))) == Outcome((1,), (2, 6, 0))


def test_racers_who_shuffle_at_the_same_point_get_the_same_board():
    state = play(start(GAME, 2), (0, "shuffle"), (1, "shuffle"))
    assert GAME.view(state, 0).tiles == GAME.view(state, 1).tiles


def test_when_nobody_can_move_the_fewest_tiles_left_win():
    buried = {(0, 0, 0): EAST, (4, 0, 0): EAST, (8, 0, 0): RED, (12, 0, 0): RED, (16, 0, 0): EAST}
    buried |= {(8, 0, 1): "circle-1", (16, 0, 1): EAST, (8, 0, 2): "circle-1"}
    state = play(position(buried, seats=3, tournament=True), (0, "0-1"), (1, "0-6"), (1, "1-4"))
    assert GAME.to_move(state) == [2]
    assert [racer.stuck for racer in GAME.view(state, None).racers] == [True, True, False]
    assert GAME.outcome(play(state, (2, "0-1"))) == Outcome((1,), (2, 4, 2))
    assert GAME.outcome(play(state, (2, "1-6"), (2, "0-4"))).winners == (1, 2)


def test_a_race_goes_on_without_one_who_left_and_they_cannot_win():
    state = play(position(TRAP, seats=3, tournament=True), (0, "4-5"), (0, "0-1"))
    state = GAME.withdraw(state, 0).state
    assert GAME.withdraw(state, 1) is None
    state = play(state, (1, "0-1"), (1, "4-5"), (2, "0-1"), (2, "4-5"))
    assert GAME.outcome(state).winners == (1, 2)


def test_a_finished_turtle_is_stored_in_under_500_bytes():
    state = play_all(GAME, start(GAME, number=1), solution(1))
    assert not pairs_in(GAME.legal(state, 0))
    assert len(msgspec.msgpack.encode(state)) < 500


@pytest.mark.parametrize("seats", [1, 2])
def test_a_layout_of_ones_own_conforms(seats):
    assert check_game(GAME, {"layout": list(TRAP), "tournament": True}, seats).layout == tuple(TRAP)


@given(st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=2, max_size=20, unique=True))
def test_a_shuffle_is_offered_exactly_where_the_places_can_be_cleared(cells):
    even = cells[: len(cells) // 2 * 2]
    terraced = Shape((2 * x, 8 * y + 2 * z, z) for x, y, z in even)
    stacked = Shape((2 * x, 2 * y, z) for x, y, z in even)
    for shape in (terraced, stacked):
        cleared = clear_with_care(shape, shape.everything)
        assert can_shuffle(shape, Board(bytes(len(even)))) == bool(cleared)
