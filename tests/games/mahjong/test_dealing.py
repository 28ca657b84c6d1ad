from collections import Counter
from functools import cache
from hashlib import sha256
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlour.games import BadOptions, Chance
from parlour.games.mahjong import Mahjong
from parlour.games.mahjong.clearing import clear_with_care
from parlour.games.mahjong.faces import FACES
from parlour.games.mahjong.layouts import LAYOUTS
from parlour.games.mahjong.shape import Shape, check_places
from parlour.games.mahjong.state import MAX_NUMBER, shape_of
from tests.support.mahjong import pairs_in, solution
from tests.support.rules import play_all, start

GAME = Mahjong()
DEEP = pytest.mark.deep


def faces(state):
    return [tile.face for tile in GAME.view(state, 0).tiles]


def fingerprint(*states):
    tiles = [(t.x, t.y, t.z, t.face) for state in states for t in GAME.view(state, 0).tiles]
    return sha256(repr(tiles).encode()).hexdigest()[:12]


def play_at_random(state, chance):
    while pairs := pairs_in(GAME.legal(state, 0)):
        state = GAME.play(state, 0, pairs[chance.below(len(pairs))]).state
    return state


PINNED = {
    "turtle": "22e9ef27d670",
    "lantern": "474ca8c6ca6b",
    "butterfly": "064fb55493a0",
    "koi": "f9a305382c0e",
    "courtyard": "dbef49ff4834",
    "bridge": "9c782466c044",
    "teacup": "d87c4a1ce23a",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_game_number_gives_the_same_deal_and_shuffle_for_ever(layout):
    deals = [start(GAME, layout=layout, number=n) for n in (0, 1, 2026, MAX_NUMBER)]
    assert fingerprint(*deals, play_all(GAME, deals[1], ["shuffle"] * 2)) == PINNED[layout]


def test_a_seed_gives_the_same_game_number_for_ever():
    assert [start(GAME, seats).number for seats in (1, 2)] == [901073, 5793848234569981]


def test_the_deal_depends_on_nothing_but_the_shape_and_the_number():
    moved = [(x + 3, y + 1, z) for x, y, z in reversed(LAYOUTS["turtle"])]
    assert faces(start(GAME, 3, "other", number=7, layout=moved)) == faces(start(GAME, number=7))
    assert faces(start(GAME, number=8)) != faces(start(GAME, number=7))


@pytest.mark.parametrize("count", [8, pytest.param(1000, marks=DEEP)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_deal_is_won_by_its_solution(layout, count):
    check_places(LAYOUTS[layout])
    for number in range(count):
        state = play_all(GAME, start(GAME, layout=layout, number=number), solution(number, layout))
        assert GAME.outcome(state).winners == (0,)


@pytest.mark.parametrize("count", [100, pytest.param(2000, marks=DEEP)])
def test_random_play_wins_under_15_percent_of_turtles(count):
    chance = Chance("player")
    ends = (play_at_random(start(GAME, number=n, tournament=True), chance) for n in range(count))
    wins = sum(state.boards[0].left == 0 for state in ends)
    print(f"Random play won {wins} of {count}.")
    assert 0 < wins < 0.15 * count


def test_a_turtle_has_the_whole_set():
    copies = {face: 1 if face.startswith(("flower", "season")) else 4 for face in FACES}
    assert Counter(faces(start(GAME))) == copies
    assert len(copies) == 42


@pytest.mark.parametrize(("count", "groups"), [(2, [2]), (10, [2, 4, 4]), (148, [4] * 35 + [8])])
def test_other_sizes_get_whole_groups_and_at_most_one_lone_pair(count, groups):
    dealt = faces(start(GAME, layout=[(0, 2 * y, 0) for y in range(count)]))
    group = Counter(f[:6] if f.startswith(("flower", "season")) else f for f in dealt)
    assert sorted(group.values()) == groups


def test_a_shape_that_luck_never_clears_is_still_dealt():
    tower = (*((0, 0, z) for z in range(40)), *((4, 2 * y, 0) for y in range(40)))
    state = play_all(GAME, start(GAME, layout=tower, number=1), solution(1, tower))
    assert GAME.outcome(state).winners == (0,)


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("dragon", "Choose from: turtle, lantern"),
        ([], "no tiles"),
        ([(0, 0, 0)], r"odd number of tiles \(1\)"),
        ([(0, 0, 0), (0, 0, 0)], "2 tiles that overlap"),
        ([(0, 0, 0), (-2, 0, 0)], "not from 0 to 2,000"),
        ([(0, 0, 0), (10**30, 0, 0)], "not from 0 to 2,000"),
        ([(2 * x, 0, 0) for x in range(1002)], "1,002 tiles"),
        ([(0, 0, z) for z in range(600)] + [(4, 2 * y, 0) for y in range(400)], "be cleared"),
    ],
)
def test_a_layout_that_cannot_be_dealt_is_refused(layout, cause):
    with pytest.raises(BadOptions, match=cause):
        start(GAME, layout=layout)


def can_be_cleared(shape, present):
    @cache
    def search(left):
        pairs = combinations(shape.free(left), 2)
        return not left or any(search(left ^ (1 << a) ^ (1 << b)) for a, b in pairs)

    return search(present)


@given(st.lists(st.tuples(st.integers(0, 8), st.integers(0, 2)), min_size=2, max_size=12))
def test_the_bounded_search_agrees_with_a_full_one_on_small_heaps(drops):
    places = []
    for x, y in drops[: len(drops) // 2 * 2]:
        under = [z for a, b, z in places if abs(a - x) <= 1 and abs(b - y) <= 1]
        places.append((x, y, max(under, default=-1) + 1))
    shape = Shape(places)
    assert bool(clear_with_care(shape, shape.everything)) == can_be_cleared(shape, shape.everything)


@pytest.mark.parametrize("count", [100, pytest.param(5000, marks=DEEP)])
def test_the_bounded_search_agrees_with_a_full_one_at_the_end_of_a_turtle(count):
    shape, chance, hopeless = shape_of("turtle"), Chance("remainders"), 0
    for _ in range(count):
        present, size = shape.everything, 2 + 2 * chance.below(6)
        while present.bit_count() > size and len(free := shape.free(present)) > 1:
            # Low tiles go first, which leaves piles standing.
            present, _ = shape.take(present, *chance.shuffled(free[:3])[:2])
        assert bool(clear_with_care(shape, present)) == can_be_cleared(shape, present)
        hopeless += not can_be_cleared(shape, present)
    print(f"{hopeless} of {count} could not be cleared.")
    assert 0 < hopeless < count
