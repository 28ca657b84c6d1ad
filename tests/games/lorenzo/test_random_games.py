"""Seeded random games, with undo and withdrawals, checked at every step."""

import re
from random import Random

import msgspec
import pytest
from msgspec.structs import astuple, replace

from parlour.formats.saved_game import WITHDRAWAL, RecordedMove, SavedGame, opening, replay
from parlour.games.conformance import check_game
from parlour.games.lorenzo.state import State
from tests.support.lorenzo import GAME
from tests.support.rules import start

LEADER = re.compile(rb"\bL\d\d\b", re.IGNORECASE)
QUICK_GAMES = 18


def other_secrets(state, viewer):
    families = [
        each
        if seat == viewer
        else replace(each, hand=("L01",) * len(each.hand), packet=("L02",) * len(each.packet))
        for seat, each in enumerate(state.families)
    ]
    return replace(state, seed="another", families=tuple(families))


@pytest.mark.parametrize("seats", [2, 3, pytest.param(4, marks=pytest.mark.deep)])
def test_no_view_depends_on_a_secret(seats):
    assert GAME.outcome(check_game(GAME, seats=seats, scramble=other_secrets))


def leaders_in(*things):
    return {name.decode().upper() for name in LEADER.findall(msgspec.json.encode(things))}


def check_step(before, seat, played):
    state = played.state
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=State) == state
    shown = set()
    for each in state.families:
        assert min(astuple(each.goods)) >= 0, "overdrawn"
        assert each.goods.fp <= 15
        shown |= {*each.leaders, *each.discarded}
    assert leaders_in(played.events, played.told, GAME.view(state, None)) <= shown
    if state.round == before.round:
        assert state.families[seat].goods - before.families[seat].goods == net(played, seat) or (
            played.move == "undo"
        ), "the events do not account for the goods"


def net(played, seat):
    total = played.state.families[seat].goods * 0
    for event in played.events:
        if hasattr(event, "goods") and event.seat == seat:
            total += event.goods * (1 if hasattr(event, "source") else -1)
    return total


def play_at_random(number):
    seats, options, seed = 2 + number % 3, {"leaders": number % 5 > 0}, f"game {number}"
    chance, state, moves = Random(number), start(GAME, seats, seed, **options), []
    leaves_at = chance.choice([chance.randrange(16), chance.randrange(200), None, None])
    while not GAME.outcome(state):
        assert len(moves) < 2000, "the game does not end"
        if len(moves) == leaves_at and seats > 2:
            seat = chance.randrange(seats)
            played = GAME.withdraw(state, seat)
            assert played.move == WITHDRAWAL
        else:
            seat = chance.choice(GAME.to_move(state))
            legal = GAME.legal(state, seat)
            onward = [move for move in legal if move != "undo"]
            assert onward, "a dead end"
            # Leaders are kept more often than not, so that some get played.
            thrifty = [move for move in onward if not move.startswith("discard")]
            played = GAME.play(state, seat, chance.choice(chance.choice([legal, *[thrifty] * 9])))
        check_step(state, seat, played)
        state = played.state
        moves.append(RecordedMove(seat, played.move))
    record = SavedGame(1, GAME.id, options, moves, seats=seats, seed=seed)
    *_, last = replay(record, opening(record))
    assert last.state == state
    assert GAME.outcome(last.state) == GAME.outcome(state)
    assert GAME.outcome(state).winners[0] in state.order


@pytest.mark.parametrize("number", range(QUICK_GAMES))
def test_a_random_game_ends_and_replays(number):
    play_at_random(number)


@pytest.mark.deep
@pytest.mark.parametrize("hundred", range(10))
def test_a_thousand_random_games_end_and_replay(hundred):
    for number in range(100):
        play_at_random(QUICK_GAMES + 100 * hundred + number)
