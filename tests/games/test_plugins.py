import sys
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from msgspec import Struct

import parlour.games
from parlour.games import plugins as loader
from parlour.games.conformance import check_game
from parlour.games.kalah import Kalah
from tests.support.plugins import EXAMPLE
from tests.support.rules import play_all, start
from tests.support.shared import ROOT


@pytest.fixture
def example(plugins, monkeypatch):
    monkeypatch.syspath_prepend(plugins["PYTHONPATH"])
    return import_module("four_in_a_row").FourInARow()


@pytest.mark.parametrize("columns", [4, 7, 9])
def test_the_example_conforms(example, columns):
    for seed in "abc":
        assert example.outcome(check_game(example, {"columns": columns}, seed=seed))


@pytest.mark.parametrize(
    ("moves", "winner"), [("1122334", 0), ("12123272", 1), ("12233434474", 0), ("76655454414", 0)]
)
def test_the_example_is_won_across_upright_and_on_both_slants(example, moves, winner):
    assert example.outcome(play_all(example, start(example), moves[:-1])) is None
    assert example.outcome(play_all(example, start(example), moves)).winners == (winner,)


def test_the_example_stays_under_100_lines():
    files = (EXAMPLE / "four_in_a_row").glob("*.py")
    assert 0 < sum(len(path.read_text().splitlines()) for path in files) < 100


def test_the_guide_names_the_whole_api():
    guide = (ROOT / "docs" / "plugins.md").read_text()
    assert [name for name in parlour.games.__all__ if f"`{name}`" not in guide] == []


class Sound(Kalah):
    id = "sound"


class NoDefaults(Struct):
    size: int


def variant(**changes):
    return type("Variant", (Kalah,), {"id": "variant", **changes})


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        (print, "subclass of parlour.games.Game"),
        (Kalah, "Another game has the id kalah"),
        (variant(id="../x"), "Its id must be"),
        (variant(name="\x1b"), "Its name must be"),
        (variant(seats=(2, 1)), "Its seats must be"),
        (variant(web_folder=Path(__file__).parent), "no board.js in"),
        (variant(web_folder=Path("nowhere"), web_picture="a.png"), "include its data files?"),
        (variant(locales_folder=Path("nowhere")), "no folder nowhere"),
        (variant(web_picture="a.png"), "no a.png in its web_folder"),
        (variant(web_picture="../a.png"), "the plain name of"),
        (variant(options_type=dict), "must be a msgspec.Struct"),
        (variant(options_type=NoDefaults), "missing required field `size`"),
        (variant(state_type=int), "ValidationError"),
        (variant(setup=lambda *_: 1 / 0), "ZeroDivisionError"),
        (variant(__init__=lambda _: sys.exit(3)), "SystemExit"),
    ],
)
def test_a_broken_plug_in_is_reported_and_the_rest_load(monkeypatch, found, reason):
    monkeypatch.setitem(sys.modules, "offered", type("Module", (), {"a": found, "b": Sound}))
    entries = [EntryPoint(name, f"offered:{name}", loader.GROUP) for name in "ab"]
    monkeypatch.setattr(loader, "entry_points", lambda group: entries)
    games, (report,) = loader.load_plugins([Kalah()])
    assert [game.id for game in games] == ["sound"]
    assert report.startswith("The plug-in a (offered:a) is left out.")
    assert reason in report
