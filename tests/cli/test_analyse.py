import json
import subprocess

import pytest

from parlour.cli import analysing
from parlour.games.registry import GAMES
from tests.support.minimax import lead
from tests.support.processes import PARLOUR, PATIENCE
from tests.support.rules import play_all, start

WIPE_OUT = "d3c3b3d2e1d6d7e3f4"


def analyse(*words, text=""):
    command = [PARLOUR, "analyse", *map(str, words)]
    return subprocess.run(command, input=text, capture_output=True, text=True, timeout=PATIENCE)


def record(game, **options):
    return {"format": 1, "game": game, "options": options, "moves": []}


def test_each_game_gets_a_line_and_one_that_cannot_be_analysed_gets_its_reason():
    games = [record("kalah", pits=3, stones=2), record("nine-almonds"), record("oware")]
    done = analyse("-", "--json", "--seconds", 0.3, text=json.dumps(games))
    solved, guessed = map(json.loads, done.stdout.splitlines())
    assert (solved["value"], solved["exact"], solved["best"]) == (4, True, solved["line"][0])
    kalah = GAMES["kalah"]
    assert lead(kalah, play_all(kalah, start(kalah, pits=3, stones=2), solved["line"]), 0) == 4
    assert (guessed["index"], guessed["exact"], guessed["depth"] > 2) == (2, False, True)
    assert "Game 2: Only Kalah, Oware and Reversi can be analysed, not Nine" in done.stderr
    assert done.returncode == 1


def test_it_speaks_of_a_finished_game_and_shows_progress_in_a_running_one(
    tmp_path, capsys, monkeypatch
):
    monkeypatch.setattr(analysing.Progress, "is_due", lambda _: True)
    (file := tmp_path / "games.txt").write_text(f"{WIPE_OUT}\n{WIPE_OUT[:-2]}\n")
    analysing.analyse_file(file, 0.1, as_json=False)
    out, err = capsys.readouterr()
    over, running, line = out.splitlines()
    assert over == "Game 1, Reversi: over, won by Black by 13"
    assert running.startswith("Game 2, Reversi: Black plays ")
    assert line.split()[0] == running.split()[5]
    assert "Game 2 of 2, " in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [(["missing.txt"], "No such file"), (["-"], "no game"), (["-", "--seconds", "nan"], "than 0")],
)
def test_bad_input_gets_one_line_with_its_cause(words, cause):
    done = analyse(*words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr
    assert "bad_record" not in done.stderr
