import codecs
import errno
import json
import os
import re
import shlex
from importlib import import_module
from types import SimpleNamespace

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from parlour.cli.main import app
from parlour.cli.play import computer
from parlour.cli.play.arguments import read_arguments
from parlour.formats.saved_json import read_record
from parlour.games.registry import GAMES
from tests.support.plugins import LIARS_DICE
from tests.support.rules import vectors


@pytest.fixture
def play(tmp_path):
    def play(words, *lines, status=0):
        return run(tmp_path, words.split(), lines, status)

    return play


@pytest.fixture
def saved(tmp_path):
    return lambda name: read_record((tmp_path / "saves" / f"{name}.json").read_bytes())


def run(folder, words, lines, status=0):
    typed = "".join(f"{line}\n" for line in lines)
    env = {"COLUMNS": "300", "PARLOUR_DATA": str(folder)}
    result = CliRunner().invoke(app, ["play", *words], typed, env, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def moves(record):
    return [entry.move for entry in record.moves]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_drawn_explained_and_saved_at_the_end_of_input(play, saved, game):
    assert "leave, with an offer to save" in play(game, "help", "board", "moves")
    assert saved(game).game == game


@pytest.mark.parametrize(
    ("words", "game", "options"),
    [
        ("MagicSquare", "magic-square", {"size": 3, "lowest": 1}),
        ("magic square 4 -20", "magic-square", {"size": 4, "lowest": -20}),
        ("magic_square --size=5 0", "magic-square", {"size": 5, "lowest": 0}),
        ("magic-square --lowest -3", "magic-square", {"size": 3, "lowest": -3}),
        ("mancala Ada --capture never 4 3", "kalah", {"pits": 4, "stones": 3, "capture": "never"}),
        (
            "kalah --position 0,2/4,1/7,3/1",
            "kalah",
            {"pits": 2, "position": {"pits": [[0, 2], [4, 1]], "stores": [7, 3], "turn": 1}},
        ),
        (
            f"reversi --position {'-' * 62}OXX",
            "reversi",
            {"position": {"board": [*["........"] * 7, "......ox"], "turn": 0}},
        ),
        ("lorenzo --no-leaders A B C", "lorenzo", {"leaders": False}),
    ],
)
def test_names_and_options_are_read_forgivingly(play, saved, words, game, options):
    play(words)
    assert options.items() <= saved(game).options.items()


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("", "Name a game"),
        ("chess", "no game called 'chess'"),
        ("reversi Ada Bo Cy", "3 names for 2 seats"),
        ("reversi 8", "one too many"),
        ("magic-square four", "no whole number"),
        ("magic-square 13", "Bad size for Magic Square. Expected a whole number <= 12."),
        ("magic-square 3 1 1", "one too many"),
        ("kalah --colour red", "no option --colour"),
        ("kalah --stones", "needs a value"),
        ("kalah --seats 3", "cannot be played by 3"),
        ('kalah --position {"format":1,"game":"kalah","options":{},"moves":[]}', "not a position"),
        ("kalah a.json b.json", "one file at a time"),
        ("kalah a.json --open b.json", "one file at a time"),
        ("kalah --open a.json --open b.json", "one file at a time"),
        ("kalah --watch", "goes with --join"),
        ("--computer 3", "Name a game first"),
        ("kalah --computer", "needs a value"),
        ("kalah --computer 6", "from 1 to 5"),
        ("kalah Ada Bo --computer 1", "no seat for the computer"),
        ("nine-almonds --computer 1", "has no computer player"),
        ("kalah --computer 1 --seat 3", "no seat 3"),
        ("kalah --seat 2", "goes with --computer or --server"),
        ("kalah --clock 5+3", "goes with --server"),
        ("kalah --server localhost --clock soon", "A clock is minutes"),
        ("kalah --server ftp://localhost", "address looks like"),
        ("kalah Ada Bo --server localhost", "only your own name"),
        ("--join localhost:5000", "An invite link looks like"),
    ],
)
def test_wrong_arguments_print_the_usage(play, words, reason):
    output = play(words, status=2)
    assert "Usage:" in output
    assert reason in output


@pytest.mark.parametrize("game", ["kalah", "oware", "reversi"])
def test_reference_games_end_with_their_scores(play, game):
    vector = vectors(game)[0]
    flags = " ".join(f"--{name} {value}" for name, value in vector["options"].items())
    output = play(f"{game} Ada Bo {flags}", *vector["moves"])
    assert "Ada: {}, Bo: {}\n".format(*vector["scores"]) in output


def test_the_kalah_board_shows_both_rows_in_sowing_order(play):
    picture = """\
← Bo
        3    2    1
╭─────┬────┬────┬────┬─────╮
│     │ 2  │ 2  │ 3  │     │
│  0  ├────┼────┼────┤  1  │
│     │ 2  │ 2  │ 0  │     │
╰─────┴────┴────┴────┴─────╯
        1    2    3
                       Ada →"""
    assert picture in "\n".join(map(str.rstrip, play("kalah 3 2 Ada Bo", "3").splitlines()))


def test_nine_almonds_is_typed_by_squares_or_by_whole_moves(play):
    by_squares = ["c3", "2,4", "y", "4, 2", "c1", "a3", "n"]
    output = play("nine-almonds", *by_squares, "1,3-1,1", "d3 b1 b3", "a3", "c3")
    assert "Solved in 4 moves! Nobody can do better." in output


def test_bad_input_says_why_and_asks_again(play, saved):
    output = play("nine-almonds", "a1", "z9", "c3", "c4", "cancel", "c3-c1", "hint")
    for reason in (
        "no almond on a1",
        "not on the board",
        "c3-c4 is not a jump",
        "solved in 3 moves",
    ):
        assert reason in output
    assert moves(saved("nine-almonds")) == ["c3-c1"]


def test_magic_square_is_typed_in_several_ways(play, saved):
    play("magic-square 3 -4", "b2=0", "0,0 -3", "2,2", "3", "lift a1", "undo", "(1, 0) = 4")
    assert moves(saved("magic-square")) == ["b2=0", "a1=-3", "c3=3", "a1=", "undo", "b1=4"]


def test_size_2_warns_at_the_start_and_ends_in_a_stalemate(play):
    assert "has no solution" in play("magic-square 2")
    assert "stalemate" in play("magic-square", "a1 1", "a2 2", "b1 3", "b2 4")


def test_undo_and_restart_strike_moves_from_the_record(play, saved):
    assert "nothing to undo" in play("reversi", "undo", "f5", "f6", "undo", "restart", "n")
    assert moves(saved("reversi")) == ["f5"]
    play("reversi", "restart", "y")
    assert moves(saved("reversi")) == []


def test_lorenzo_takes_the_numbers_of_its_legal_moves(play, saved):
    play("lorenzo --no-leaders", "#1", "#1")
    assert len(moves(saved("lorenzo"))) == 2


def test_declining_to_save_means_a_fresh_start(play):
    play("oware", "1")
    assert "Answer yes or no" in play("oware", "quit", "perhaps", "no")
    assert "Resuming" not in play("oware")


def test_names_are_kept_unless_new_ones_are_given(play, saved):
    play("reversi [red]Ada Bo\x1b[2J", "f5")
    output = play("reversi")
    assert "[red]Ada played f5" in output
    assert "\x1b" not in output
    play("reversi Cy")
    assert saved("reversi").players == ("Cy", "Bo [2J")


def test_other_options_start_another_game_and_keep_the_first(play, saved):
    play("magic-square 4", "a1 16")
    assert "Resuming" not in play("magic-square 5", "a1 25")
    assert "Put 16 on a1" in play("magic-square 4")
    assert "Resuming" not in play("magic-square --new")
    assert moves(saved("magic-square.2")) == ["a1=25"]


@pytest.mark.parametrize(
    "damage",
    [
        {"format": 2},
        {"game": "oware", "moves": []},
        {"options": {"size": 1}},
        {"moves": [{"seat": 0, "move": "a1"}]},
    ],
)
def test_a_save_that_cannot_be_played_is_left_alone(play, tmp_path, damage):
    play("reversi", "f5")
    path = tmp_path / "saves" / "reversi.json"
    path.write_text(text := json.dumps(json.loads(path.read_text()) | damage))
    assert "left alone" in play("reversi", "d3", "quit", "n")
    assert path.read_text() == text


def test_a_save_that_went_through_an_editor_is_resumed(play, tmp_path):
    play("reversi", "f5")
    path = tmp_path / "saves" / "reversi.json"
    text = json.dumps(json.loads(path.read_text().replace('"f5"', '"F5"')), indent=2)
    path.write_bytes(codecs.BOM_UTF8 + text.replace("\n", "\r\n\r\n").encode())
    assert "after 1 move" in play("reversi")


def test_a_full_disk_spares_the_last_save_and_the_game_goes_on(play, saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    play("reversi", "f5")
    monkeypatch.setattr(os, "fsync", full)
    output = play("reversi", "f6", "quit", "y", "e6", status=1)
    assert "No space left" in output
    assert "played e6" in output
    assert moves(saved("reversi")) == ["f5"]


def test_an_unusable_data_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "Name another folder with --data" in run(tmp_path / "file", ["kalah"], [], status=1)


WORDS = st.sampled_from(["c3", "c5", "2,2", "-", "=", ",", " ", "undo", "lift", "y", "5", "#1"])


@pytest.mark.parametrize("game", ["reversi", "nine-almonds", "magic-square"])
@settings(max_examples=15)
@given(lines=st.lists(st.lists(WORDS | st.text(max_size=3), max_size=4).map("".join), min_size=8))
def test_whatever_is_typed_the_game_is_saved(tmp_path_factory, game, lines):
    assert "Saved in" in run(tmp_path_factory.mktemp("typed"), [game], lines)


def test_the_usage_fits_80_columns(play):
    assert max(map(len, play("", status=2).splitlines())) < 80


def test_only_the_commands_that_a_game_has_are_offered(play):
    assert "Also: board, moves, log, undo, restart, quit, help." in play("reversi")
    assert "Also: board, moves, log, hint, undo, redo, restart, quit, help." in play("nine-almonds")


@pytest.mark.parametrize("game", ["kalah", "oware", "reversi", "lorenzo"])
def test_the_computer_plays_until_it_is_a_persons_turn(play, saved, game):
    play(f"{game} Ada --computer 1 --seat 2", *["1"] * (game == "lorenzo"))
    record = saved(f"computer/{game}")
    assert record.players == ("Computer 1", "Ada")
    assert 0 in [move.seat for move in record.moves]


def test_undo_takes_back_the_computers_answer_too(play, saved):
    output = play("reversi --computer 1", "f5", "log", "undo", "undo", "d3")
    assert "2 Computer 1 played" in output
    assert "nothing to undo" in output
    assert "To go on: parlour play reversi --computer 1" in output
    assert (moves(record := saved("computer/reversi"))[0], len(record.moves)) == ("d3", 2)


def test_a_game_against_the_computer_is_resumed_only_at_its_level(play):
    play("reversi --computer 1", "f5")
    assert "Resuming" not in play("reversi")
    assert "Resuming" not in play("reversi --computer 2")
    assert "Resuming" not in play("reversi --computer 1 --seat 2", "quit", "n")
    assert "after 2 moves" in play("reversi --computer 1")


def test_a_person_is_never_taken_for_the_computer(tmp_path):
    assert "its name" in run(tmp_path, ["kalah", "Computer 1", "--computer", "1"], [], status=2)


def test_in_a_race_the_computer_keeps_its_pace(play, saved, monkeypatch):
    seconds = iter([0, 9, 35])
    monkeypatch.setattr(computer, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    play("mahjong 1 --layout koi --computer 1", "log", "log")
    assert [move.seat for move in saved("computer/mahjong").moves] == [1, 1, 1]


def test_a_record_is_played_on_in_a_copy(play, saved, tmp_path):
    (file := tmp_path / "g.txt").write_text("f5f6e6")
    assert "Playing on after 3 moves" in play(f"reversi {file} Ada Bo", "f4")
    assert (moves(saved("reversi")), saved("reversi").players[1]) == (
        ["f5", "f6", "e6", "f4"],
        "Bo",
    )
    assert file.read_text() == "f5f6e6"
    play(f"{file} --computer 1")
    assert saved("computer/reversi").players == ("Computer 1", "Player 2")


def test_a_finished_record_is_stepped_through_and_played_on_from_any_move(play, saved, tmp_path):
    line = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
    record = {"format": 1, "game": "reversi", "options": {}, "players": ["A\x1b[2J", "Bo"]}
    record["moves"] = [{"seat": at % 2, "move": move} for at, move in enumerate(line)]
    record["notes"] = [{"ply": 2, "comment": "[bold]Risky\x07"}]
    (file := tmp_path / "game").write_text(json.dumps(record))
    output = play(f"--open {file}", "play", "start", "back", "go 1", "", "play", "c3")
    for words in ("A [2J wins.", "is over here", "from 0 to 9", "[bold]Risky\n", "Move 2 of 9> "):
        assert words in output
    assert moves(saved("reversi")) == ["e6", "f4", "c3"]


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("reversi missing.json", "Cannot open missing.json. No such file"),
        ("two.json", "It has 2 games. Choose one, as two.json#1."),
        ("two.json#3", "numbered from 1 to 2"),
        ("reversi two.json#2", "It is of Kalah, not Reversi."),
        ("--open .", "Is a directory"),
    ],
)
def test_a_file_that_cannot_be_opened_is_no_players_name(
    play, tmp_path, monkeypatch, words, reason
):
    monkeypatch.chdir(tmp_path)
    record = {"format": 1, "game": "kalah", "options": {}, "moves": []}
    (tmp_path / "two.json").write_text(json.dumps([record, record]))
    assert reason in play(words, status=1)


def test_a_games_own_option_comes_before_a_flag_of_the_same_name(monkeypatch):
    options = msgspec.defstruct("Options", [("clock", str, ""), ("seat", bool, False)])
    monkeypatch.setattr(type(GAMES["reversi"]), "options_type", options)
    wanted = read_arguments(["reversi", "--seat", "--clock", "sand", "--computer=2"], None)
    assert (wanted.options, wanted.flags.computer) == ({"seat": True, "clock": "sand"}, 2)


def test_a_game_against_the_computer_ends_with_its_scores(play, tmp_path):
    output = play("kalah 2 1 Ada --computer 5", *["1", "2"] * 10)
    assert re.search(r"Ada: \d, Computer 5: \d\n", output)
    assert not list((tmp_path / "saves" / "computer").glob("*.json"))


def test_a_race_is_lost_while_a_line_is_being_typed(play, monkeypatch, tmp_path):
    seconds = iter([0, 600])
    monkeypatch.setattr(computer, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    (layout := tmp_path / "row.map").write_text('<mahjongg><map><row right="3"/></map></mahjongg>')
    assert "Computer 1 wins." in play(f"mahjong --layout {layout} --computer 1", "shuffle")


@pytest.mark.parametrize(
    "words", ["--computer 3 --seat=2 kalah 4", "--seat 2 kalah --computer 3 4"]
)
def test_flags_may_come_before_the_game(words):
    wanted = read_arguments(words.split(), None)
    assert (wanted.options, wanted.flags.computer, wanted.flags.seat) == ({"pits": 4}, 3, 1)


def test_the_command_that_is_advised_finds_a_save_in_another_folder(tmp_path):
    output = run(tmp_path, ["kalah", "--data", str(tmp_path / "my games")], ["1"])
    _, _, *words = shlex.split(output.partition("To go on: ")[2])
    assert "Resuming your saved game" in run(tmp_path, words, [])


def test_a_plug_ins_move_is_undone_unless_it_showed_a_secret(play, saved, monkeypatch):
    monkeypatch.syspath_prepend(LIARS_DICE)
    monkeypatch.setitem(GAMES, "liars-dice", import_module("liars_dice").LiarsDice())
    output = play("liars-dice", "1x2", "undo", "1x3", "liar", "undo")
    assert "something hidden has been seen" in output
    assert moves(saved("liars-dice")) == ["1x3", "liar"]
