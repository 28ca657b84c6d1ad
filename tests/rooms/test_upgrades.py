"""A game whose rules have a new version, and rooms and saved games of the old one."""

import msgspec
import pytest

from parlour.features.rooms import offers, rewinding
from parlour.features.rooms.log import saved_game_of
from parlour.features.rooms.room import unpack_room
from parlour.formats.saved_json import read_record
from parlour.games import Upgrade
from parlour.games.conformance import check_upgrade
from parlour.games.kalah import Kalah
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from parlour.runtime.stored import pack
from tests.support.rooms import Sitting


class Options(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    seeds: int = 4


class State(msgspec.Struct, frozen=True):
    board: Kalah.state_type


class Lettered(Kalah):
    """Its pits have letters, its option has another name, and its State another shape."""

    rules_version, options_type, state_type = 2, Options, State
    upgrades = {
        1: Upgrade(
            state=lambda board: {"board": board},
            options=lambda options: {"seeds": options.get("stones", 4)},
            move=lambda pit: "abcdef"[int(pit) - 1],
        )
    }

    def setup(self, options, seats, seed):
        return State(OLD.setup(OLD.options_type(stones=options.seeds), seats, seed))

    def to_move(self, state):
        return OLD.to_move(state.board)

    def legal(self, state, seat):
        return ["abcdef"[int(pit) - 1] for pit in OLD.legal(state.board, seat)]

    def outcome(self, state):
        return OLD.outcome(state.board)

    def play(self, state, seat, move):
        played = OLD.play(state.board, seat, str("abcdef".index(move) + 1))
        return msgspec.structs.replace(played, state=State(played.state), move=move)


OLD = Kalah()


@pytest.fixture
def sitting(monkeypatch):
    """Two moves under the old rules, which are then replaced."""
    sitting = Sitting(stones=3)
    sitting.move("1")
    sitting.move("2")
    monkeypatch.setitem(GAMES, "kalah", Lettered())
    return sitting


def test_an_older_room_plays_on_takes_back_and_replays(sitting):
    sitting.room = unpack_room(pack(sitting.room))
    assert (sitting.room.rules, sitting.room.last.move) == (2, "b")
    sitting.move("c")
    sitting.move("e")
    asker = "ab"[sitting.room.last.seat]
    for player in (asker, "ab".replace(asker, "")):
        sitting.apply(offers.agree, player, "takeback", 0, moves=sitting.moves)
    sitting.move("f")
    saved = saved_game_of(sitting.room, sitting.moves)
    assert ([made.move for made in saved.moves], saved.options) == (list("abcf"), {"seeds": 3})
    assert rewinding.replayed(saved)[0] == sitting.room.state


def test_an_older_saved_game_is_read_under_the_new_rules(sitting):
    old = saved_game_of(sitting.room, sitting.moves)
    new = read_record(msgspec.json.encode(old))
    assert (new.rules, [made.move for made in new.moves]) == (2, ["a", "b"])
    assert rewinding.replayed(old)[0] == rewinding.replayed(new)[0] == State(sitting.room.state)


def test_a_move_that_the_upgrade_cannot_read_is_a_bad_record(sitting):
    with pytest.raises(Refusal, match="bad_record"):
        rewinding.replayed(saved_game_of(sitting.room, [(0, "?", "?")]))


def test_without_an_upgrade_an_older_room_is_refused(sitting, monkeypatch):
    monkeypatch.setattr(Lettered, "upgrades", {})
    with pytest.raises(Refusal, match="version 1 of the rules"):
        unpack_room(pack(sitting.room))


def test_the_conformance_suite_finds_an_upgrade_that_forgets_the_moves(monkeypatch):
    check_upgrade(OLD, Lettered())
    forgetful = msgspec.structs.replace(Lettered.upgrades[1], move=str)
    monkeypatch.setattr(Lettered, "upgrades", {1: forgetful})
    with pytest.raises(AssertionError, match="not legal"):
        check_upgrade(OLD, Lettered())
