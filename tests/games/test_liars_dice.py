"""The second example, and what the game API does for a plug-in that brings a player and words."""

from importlib import import_module
from random import Random

import pytest
from msgspec.structs import replace

from parlour.bots.choose import choose_move
from parlour.formats.saved_game import upgrades_from
from parlour.games import Computer, IllegalMove, Told, Turn
from parlour.games.conformance import ConformanceWarning, check_game
from parlour.games.narration import narration
from parlour.games.registry import GAMES
from parlour.games.skill import skill_at
from parlour.refusal import Refusal
from tests.support.plugins import LIARS_DICE
from tests.support.rooms import Sitting
from tests.support.rules import play_all

NAMES = ["Ada", "Bo"]


@pytest.fixture
def dice(monkeypatch):
    """Makes the game, with any of its attributes changed."""
    monkeypatch.syspath_prepend(LIARS_DICE)
    original = import_module("liars_dice").LiarsDice

    def make(**changes):
        game = type("Changed", (original,), changes)()
        monkeypatch.setitem(GAMES, game.id, game)
        return game

    return make


def rolled(game, *hands, **options):
    return replace(game.setup(game.options_type(**options), len(hands), "seed"), hands=hands)


def scramble(state, viewer):
    hands = [hand if at == viewer else (6,) * len(hand) for at, hand in enumerate(state.hands)]
    return replace(state, hands=tuple(hands), seed="another")


@pytest.mark.parametrize("seats", [2, 3, 6])
def test_it_conforms(dice, seats):
    for seed, wild in zip("abc", (True, False, True), strict=True):
        last = check_game(dice(), {"wild_ones": wild}, seats, seed, scramble, strict=True)
        assert sorted(dice().placings(last)) == [*range(1, seats + 1)]


@pytest.mark.parametrize(
    ("bid", "wild", "left"), [("3x5", True, [2, 1]), ("4x5", True, [1, 2]), ("3x5", False, [1, 2])]
)
def test_whoever_is_wrong_loses_a_die_and_starts(dice, bid, wild, left):
    game = dice()
    after = play_all(game, rolled(game, (1, 5), (2, 5), wild_ones=wild), [bid, "liar"])
    assert game.scores(after) == left
    assert game.to_move(after) == [left.index(1)]


def test_a_bid_must_be_higher(dice):
    game = dice()
    state = play_all(game, rolled(game, (1, 5), (2, 5)), ["3x5"])
    with pytest.raises(IllegalMove, match="Bid from 3x6 to 4x6"):
        game.play(state, 1, "3x4")


def draft(dice, when, **left_out):
    """The game as a first draft might have it."""

    def play(self, state, seat, move):
        played = super(type(self), self).play(state, seat, move)
        if not when(move):
            return played
        return replace(type(played)(played.state, move, played.events), **kept(played))

    def kept(played):
        fields = {"told": played.told, "reveals": played.reveals} | left_out
        return {name: value for name, value in fields.items() if value is not None}

    return dice(play=play, narrate=lambda *_: None)


@pytest.mark.parametrize("seed", "abcd")
@pytest.mark.parametrize("scrambler", [None, scramble])
def test_a_draft_without_told_and_reveals_passes_with_a_warning_for_each(dice, seed, scrambler):
    game = draft(dice, bool, told=None, reveals=None)
    with pytest.warns(ConformanceWarning) as heard:
        assert game.outcome(check_game(game, seed=seed, scramble=scrambler))
    told, reveals = (str(warning.message) for warning in heard)
    assert "told=Told(move, events)" in told
    assert "The move 'liar' shows" in reveals


def test_bids_without_told_are_found_though_other_moves_have_it(dice):
    with pytest.raises(AssertionError, match='as "\\?", though the view shows it'):
        check_game(draft(dice, lambda move: move != "liar", told=None), strict=True)


def test_a_told_that_is_written_out_is_taken_as_meant(dice):
    assert check_game(draft(dice, bool, told=Told()), strict=True)


def test_its_computer_gets_its_own_view_and_nothing_else(dice):
    turns = []
    game = dice(computer=Computer(lambda turn: turns.append(turn) or turn.legal[-1]))
    state = rolled(game, (1, 5), (2, 5))
    for twin in (state, scramble(state, 0)):
        assert choose_move(game.id, twin, 0, 3, 5, "own") == "4x6"
    assert turns == [Turn(game.view(state, 0), game.legal(state, 0), 0, 3, 1, "own")] * 2
    assert turns[0].view.hands == [[1, 5], [None, None]]


@pytest.mark.parametrize("choose", [lambda turn: "9x9", lambda turn: None, lambda turn: 1 / 0])
def test_a_faulty_computer_fails_the_suite_but_stalls_no_game(dice, caplog, choose):
    game = dice(computer=Computer(choose))
    with pytest.raises((AssertionError, ZeroDivisionError)):
        check_game(game)
    state = rolled(game, (1, 5), (2, 5))
    assert choose_move(game.id, state, 0, 3, 1, "own") in game.legal(state, 0)
    assert "The computer of liars-dice" in caplog.text


def test_its_best_level_beats_its_gentlest(dice):
    game, wins = dice(), 0
    for number in range(20):
        state, best, random = game.setup(game.options_type(), 2, str(number)), number % 2, Random(1)
        while game.to_move(state):
            level = 5 if state.turn == best else 1
            move = choose_move(game.id, state, state.turn, level, 1, str(random.random()))
            state = game.play(state, state.turn, move).state
        wins += game.outcome(state).winners == (best,)
    assert wins >= 15


def test_levels_are_offered_only_where_they_differ(dice):
    assert skill_at(dice()) == "levels"
    assert skill_at(dice(computer=Computer(min, levels=False))) == "one_level"
    assert skill_at(dice(computer=None)) == "random"
    assert skill_at(dice(computer=None, has_secrets=lambda *_: False)) == "levels"


def test_narration_may_be_plain_text(dice):
    game = dice(narrate=lambda _, seat, move, events, names: f"{names[seat]} says {move}.")
    assert narration(game, 1, "1x2", [], NAMES).message == "Bo says 1x2."


def test_faulty_narration_fails_the_suite_but_no_room(dice, caplog):
    game = dice(id="tongue-tied", narrate=lambda *_: 7)
    with pytest.raises(TypeError, match="narrate must return"):
        check_game(game)
    assert [narration(game, 0, "1x2", [], NAMES) for _ in range(2)] == [None, None]
    assert caplog.text.count("failed to narrate") == 1


@pytest.mark.parametrize("own", ["a text", lambda self, state: 1 / 0])
def test_an_older_plug_in_may_use_the_new_names_for_something_else(dice, caplog, own):
    game = dice(computer=own, narrate=own)
    state = rolled(game, (1, 5), (2, 5))
    assert check_game(game, strict=True)
    assert choose_move(game.id, state, 0, 3, 1, "own") in game.legal(state, 0)
    assert narration(game, 0, "1x2", [], NAMES) is None
    assert not caplog.text


@pytest.mark.parametrize("own", [(1, 2), {1: "a card"}, lambda self, state: 1 / 0])
def test_other_boards_and_upgrades_of_an_older_plug_in_are_its_own_affair(dice, own):
    game = dice(own_boards=own, upgrades=own, rules_version=2)
    assert not Sitting(game.id).room.is_race()
    with pytest.raises(Refusal, match="version 2 is installed"):
        upgrades_from(game, 1)
