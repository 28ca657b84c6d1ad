import sys
from importlib import import_module
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest
from msgspec import Struct

import parlour.games
from parlour.games import plugins as loader
from parlour.games.additions import locales_of, picture_of, tournament_options_of
from parlour.games.conformance import ConformanceWarning, check_game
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


def load(monkeypatch, found):
    monkeypatch.setitem(sys.modules, "offered", type("Module", (), {"a": found, "b": Sound}))
    entries = [EntryPoint(name, f"offered:{name}", loader.GROUP) for name in "ab"]
    monkeypatch.setattr(loader, "entry_points", lambda group: entries)
    return loader.load_plugins([Kalah()])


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
        (variant(web_folder="web"), "must be a pathlib.Path"),
        (variant(options_type=dict), "must be a msgspec.Struct"),
        (variant(options_type=NoDefaults), "missing required field `size`"),
        (variant(state_type=int), "ValidationError"),
        (variant(setup=lambda *_: 1 / 0), "ZeroDivisionError"),
        (variant(__init__=lambda _: sys.exit(3)), "SystemExit"),
    ],
)
def test_a_broken_plug_in_is_reported_and_the_rest_load(monkeypatch, found, reason):
    games, (report,) = load(monkeypatch, found)
    assert [game.id for game in games] == ["sound"]
    assert report.startswith("The plug-in a (offered:a) is left out.")
    assert reason in report


@pytest.mark.parametrize("name", ["web_picture", "locales_folder", "tournament_options"])
@pytest.mark.parametrize(
    "own", ["a.png", "../web/picture.svg", Path("nowhere"), {"pits": "many"}, {1: 2}, (1, 2), len]
)
def test_an_older_plug_in_that_means_something_else_by_a_new_name_is_served(monkeypatch, name, own):
    folder = EXAMPLE / "four_in_a_row" / "web"
    (game, _), (report,) = load(monkeypatch, variant(web_folder=folder, **{name: own}))
    assert report.startswith(f"The plug-in a (offered:a) is served. Its {name} is ignored")
    assert (picture_of(game), locales_of(game), tournament_options_of(game)) == ("", None, {})
    with pytest.raises(AssertionError, match=f"Its {name} "):
        check_game(game, strict=True)


def test_an_older_plug_ins_properties_of_the_new_names_may_raise(monkeypatch):
    names = ("web_picture", "locales_folder", "tournament_options", "computer", "narrate")
    (game, _), warnings = load(
        monkeypatch, variant(**dict.fromkeys(names, property(lambda _: 1 / 0)))
    )
    assert ["ZeroDivisionError" in warning for warning in warnings] == [True] * 3
    with pytest.warns(ConformanceWarning, match="ZeroDivisionError"):
        assert check_game(game)


def test_tournament_options_must_be_options_though_their_type_takes_any_field():
    class Lax(Struct):
        size: int = 1

    for given, used in (({"size": 2}, {"size": 2}), ({"size": 2, "folder": Path()}, {})):
        assert tournament_options_of(variant(options_type=Lax, tournament_options=given)()) == used
