import msgspec
import pytest
from msgspec import Struct

from parlour.games.registry import BUILT_IN
from parlour.games.states import is_strict, read_state
from tests.support.rules import start


class Card(Struct, frozen=True, tag="card", rename="camel"):
    face_value: int = 0


class Pile(Struct, frozen=True, array_like=True, tag="pile"):
    cards: tuple[Card, ...] = ()


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """Strict itself, around Structs that are not, as a plug-in's may be."""

    piles: dict[str, Pile | None]


def plain(value):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value))


@pytest.mark.parametrize("game", BUILT_IN, ids=lambda game: game.id)
def test_a_built_in_state_refuses_a_field_that_it_does_not_know(game):
    assert is_strict(game.state_type)
    state = start(game)
    assert read_state(plain(state), game.state_type) == state
    with pytest.raises(msgspec.ValidationError):
        read_state([*plain(state), "a later field"], game.state_type)


def test_a_plug_ins_state_is_read_whole_and_may_lack_later_fields():
    table = Table({"a": Pile((Card(3),)), "b": None})
    assert read_state(plain(table), Table) == table
    assert read_state({"piles": {"a": ["pile"]}}, Table) == Table({"a": Pile()})


@pytest.mark.parametrize("pile", [["pile", [], "more"], ["pile", [{"type": "card", "suit": 1}]]])
def test_a_plug_ins_state_refuses_an_unknown_field_at_any_depth(pile):
    with pytest.raises(msgspec.ValidationError, match="has no field"):
        read_state({"piles": {"a": pile}}, Table)
