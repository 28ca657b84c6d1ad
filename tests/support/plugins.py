"""The example plug-ins, installed by pip with no network, and faulty ones beside them."""

import subprocess
import sys

from tests.support.shared import ROOT

EXAMPLE = ROOT / "examples" / "four-in-a-row"
LIARS_DICE = ROOT / "examples" / "liars-dice"
FAULTY = """
from pathlib import Path
from four_in_a_row import FourInARow
from liars_dice import LiarsDice

class Boardless(FourInARow):
    id, name, web_folder = "boardless", "Boardless", None
    locales_folder, web_picture = None, ""

class BadBoard(FourInARow):
    id, name, web_folder = "bad-board", "Bad Board", Path(__file__).parent / "bad-web"
    locales_folder, web_picture = web_folder, ""

class PlainDice(LiarsDice):
    id, name, web_folder, web_picture, computer = "plain-dice", "Plain Dice", None, "", None
    description = ""

class Brittle(Boardless):
    id, name = "brittle", "Brittle"

    def play(self, state, seat, move):
        if move == "4":
            raise KeyError("a private detail")
        return super().play(state, seat, move)

    def view(self, state, seat):
        assert not state.columns[4], "a private detail"
        return super().view(state, seat)
"""
BAD_CATALOGUE = """
msgid "Bad Board"
msgstr "Mauvais plateau"

msgid "Column {column}: empty"
msgstr "Colonne {colonne} : vide"

msgid "Red"
msgstr "Rouge {"

#, fuzzy
msgid "Yellow"
msgstr "Vert"
"""
ENTRY_POINTS = """
[parlour.games]
boardless = faulty:Boardless
bad-board = faulty:BadBoard
plain-dice = faulty:PlainDice
brittle = faulty:Brittle
missing = no_such_module:Game
"""


def install_plugins(folder):
    """Returns the environment variables with which a program finds them."""
    offline = ["--no-index", "--no-build-isolation", "--disable-pip-version-check", "--isolated"]
    pip = [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", folder]
    done = subprocess.run([*pip, EXAMPLE, LIARS_DICE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    (folder / "faulty.py").write_text(FAULTY)
    (folder / "bad-web").mkdir()
    (folder / "bad-web" / "board.js").write_text("export function draw() { throw Error('Oops'); }")
    (folder / "bad-web" / "fr.po").write_text(BAD_CATALOGUE)
    (folder / "bad-web" / "es.po").write_bytes(b"\xff no catalogue")
    (info := folder / "faulty-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: faulty\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    return {"PYTHONPATH": str(folder)}
