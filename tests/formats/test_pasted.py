"""Games and positions in the shapes that people paste."""

import json
from pathlib import Path

import msgspec
import pytest

from parlour.formats.game_files import read_records

PASTED = Path(__file__).parent / "pasted"
EXPECTED = [json.loads(line) for line in (PASTED / "expected.jsonl").read_text().splitlines()]
ROWS = [*["........"] * 3, "...ooo..", "...xx...", "....x...", "........", "........"]
SQUARES = "".join(ROWS).upper().replace(".", "-")
AFTER_F4 = {"position": {"board": ROWS, "turn": 0}}
PITS = {"pits": [[0, 2, 1], [4, 0, 1]], "stores": [7, 3], "turn": 1}


def read(text):
    """As the page sends what is pasted."""
    return msgspec.json.decode(msgspec.json.encode(read_records(text.encode("utf-8-sig"))))


def games(text):
    reading = read(text)
    assert reading["skipped"] == []
    return [
        record | {"moves": [entry["move"] for entry in record["moves"]]}
        for record in reading["records"]
    ]


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda expected: expected["file"])
def test_each_pasted_file_is_one_game(expected):
    file = PASTED / expected["file"]
    (game,) = games(text := file.read_text(encoding="utf-8"))
    assert read_records(file.read_bytes()) == read_records(text.encode("utf-8-sig"))
    if "result" in game:
        del game["result"]["scores"]
    wanted = {"options": {}, "result": None} | expected
    assert {key: game.get(key) for key in wanted} == wanted | {"file": None}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Final\n=====\nAda vs. Bo\nf5d6", [("f5d6", ["Ada", "Bo"], "Final")]),
        ("A - B\nf5d6\nC - D\nc4e3", [("f5d6", ["A", "B"], None), ("c4e3", ["C", "D"], None)]),
        ("Ada - Bo: f5d6c3", [("f5d6c3", ["Ada", "Bo"], None)]),
        ("Game 1: 1. f5 d6 2. c3", [("f5d6c3", None, "Game 1")]),
        ("B2 league\nf5 d6", [("f5d6", None, "B2 league")]),
        ("f5 d6 Paul 33-31 Zoë", [("f5d6", ["Paul", "Zoë"], None)]),
        ("1. f5 d6 (Ada - Bo)", [("f5d6", ["Ada", "Bo"], None)]),
        ("1. f5 d6\nAda - Bo (33-31)", [("f5d6", ["Ada", "Bo"], None)]),
        ("1. f5 d6 (1... f6) 2. c3", [("f5d6c3", None, None)]),
        ("f5d6\nAda - Bo (33-31)", [("f5d6", ["Ada", "Bo"], None)]),
        ("1. f5 d6\nthe tiger\n2. c3 d3", [("f5d6c3d3", None, None)]),
        ("決勝\n１．ｆ５\u3000ｄ６、２．ｃ３", [("f5d6c3", None, "決勝")]),
        ("f5\u00a0d6\u200bc3", [("f5d6c3", None, None)]),
        ('[Event "（決勝）"]\n１. Ｆ５ Ｄ６', [("f5d6", None, "（決勝）")]),
        ("[Black „Ada“]\n[White 'O'Neil']\n1. f5", [("f5", ["Ada", "O'Neil"], None)]),
        ('[Event "E"]\n[Black "A"]\n[Event "E"]\n[Black "A"]\n1. f5', [("f5", ["A", ""], "E")]),
        ('[Black "?"]\n[Black "A"]\n1. f5', [("f5", ["A", ""], None)]),
        (
            '[Event "E"]\n[Black "A"]\n[Event "F"]\n[Black "C"]\n1. f5',
            [("", ["A", ""], "E"), ("f5", ["C", ""], "F")],
        ),
        ('[Black "A"]\n1. f5 {See\n[Black "C"]\n} d6', [("f5d6", ["A", ""], None)]),
        ("(;GM[2];B[fe];W[df]) (;GM[2]EV[a\\]];B[E6])", [("f5d6", None, None), ("e6", None, "a]")]),
        ("Bo wrote:\n> f5d6c3\n> > d3c4", [("f5d6c3d3c4", None, "Bo wrote")]),
        ('> [Black "A"]\n>\n> 1. f5', [("f5", ["A", ""], None)]),
        (
            '"f5d6c3"\n`f5f6e6`\n**f5f4e3**',
            [(m, None, None) for m in ("f5d6c3", "f5f6e6", "f5f4e3")],
        ),
        ("Final\nWhite: Bo\nBlack: Ada\nf5d6", [("f5d6", ["Ada", "Bo"], "Final")]),
        ("Ada (FR) vs Bo (JP)\nf5d6 (Final)", [("f5d6", ["Ada (FR)", "Bo (JP)"], "Final")]),
        (
            '[Black "A"]\n1. f5 *\nGame two\n[Black "C"]\n1. c4 0-1\n\nSee you',
            [("f5", ["A", ""], None), ("c4", ["C", ""], None)],
        ),
        ("1. f5 d6\n2. -- c3\npass d3\n, c4", [("f5d6c3d3c4", None, None)]),
        ("\x1b[1;32mFinal\x1b[0m\n\x1b[1mf5\x1b[0md6", [("f5d6", None, "Final")]),
        ("(;B[f5];W[d6])", [("f5d6", None, None)]),
    ],
)
def test_titles_names_and_typography(text, expected):
    found = [("".join(g["moves"]), g.get("players"), g.get("event")) for g in games(text)]
    assert found == expected


ANNOTATED = "1. f5 {Usual} (\n1. c4 e3\n) d6 (1... f6)\n2. c3 {Tiger}\n1-0"


@pytest.mark.parametrize(
    ("form", "names"),
    [
        ("Final\n=====\n%s", {"event": "Final"}),
        ("1. Runde :(\n\nAda - Bo\n%s", {"event": "1. Runde :(", "players": ["Ada", "Bo"]}),
        ("B2 league (A1)\n%s\nSee you", {"event": "B2 league (A1)"}),
        ("Game 1: %s", {"event": "Game 1"}),
        ("12/03/2024 19\n# From the club\n%s", {}),
        ("%s\nAda - Bo (33-31)", {"players": ["Ada", "Bo"]}),
    ],
)
def test_pgn_without_tags_may_have_titles(form, names):
    (plain,) = games(f'[Event "?"]\n{ANNOTATED}')
    assert games(form % ANNOTATED) == [plain | names]


def test_a_transcript_above_a_comment_is_no_title():
    assert [game["moves"] for game in games("c4e3\n1. f5 d6 {Usual}")] == [
        ["c4", "e3"],
        ["f5", "d6"],
    ]


def test_games_without_tags_follow_each_other():
    found = games(f"One\n{ANNOTATED}\n\nTwo\n{{Short}}\n1. c4 e3\nWhite resigned\n1. d3 {{Last}}")
    assert [(g.get("event"), g["moves"], g["notes"][0].get("comment")) for g in found] == [
        ("One", ["f5", "d6", "c3"], None),
        ("Two", ["c4", "e3"], "Short"),
        (None, ["d3"], "Last"),
    ]


MARKS = "+- -+ +/- -/+ += =+ +/= =/+ = ± ∓ ⩲ ⩱ ∞ =/∞ +− +– –+ □ ⁉ !? $14 +0.5 -2.25"


@pytest.mark.parametrize("mark", MARKS.split())
def test_evaluation_marks_are_dropped(mark):
    for form in ('[Event "E"]\n1. f5 @ d6@ (1... f6 @) 2. c3 @', "1. f5 @ d6@\n@ 2. c3 @"):
        (game,) = games(form.replace("@", mark))
        assert game["moves"] == ["f5", "d6", "c3"]


@pytest.mark.parametrize("date", ["12/03/2024 19", "2024/3/12, 19", "7 12 / 03 / 24 19/30"])
def test_a_date_and_an_hour_are_no_position(date):
    for text in ("f5d6", "0 2 1 / 4 0 1 / 7 3 / 1"):
        assert games(f"{date}\n{text}") == games(text)


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("f5d6 1-0", ([0], "resigned")),
        ("f5d6 ½-½", ([0, 1], "agreed")),
        ("f5 d6 c3 resigns", ([0], "resigned")),
        ("f5d6c3\nBlack resigned", ([1], "resigned")),
        ('[Black "A"]\n1. f5 0-1\nSee you', ([1], "resigned")),
        ('[Black "A"]\n1. f5 ½-½', ([0, 1], "agreed")),
        ('[Result "0-64"]\n[Termination "Time forfeit"]\n1. f5', ([1], "timeout")),
        ('[Result "33-31"]\n1. f5 {1-0}', None),
        ("(;GM[2]RE[W+Resign];B[f5])", ([1], "resigned")),
        ("(;GM[2]RE[B+T];B[f5])", ([0], "timeout")),
        ("(;GM[2]RE[B+12];B[f5])", None),
    ],
)
def test_how_a_game_was_cut_short(text, ending):
    (game,) = games(text)
    result = game.get("result")
    assert (result and (result["winners"], result["reason"])) == ending


@pytest.mark.parametrize(
    "text",
    [
        f"{SQUARES}X e3",
        f'Problem 3: "{SQUARES} X" e3',
        f"setboard {SQUARES} X\ne3",
        f"{SQUARES} X\n1. e3 {{Best}}",
        "8/8/8/3ooo2/3xx3/4x3/8/8 x e3",
        "  A B C D E F G H\n"
        + "".join(f"{n} {' '.join(row)} {n}\n" for n, row in enumerate(ROWS, 1))
        + "  A B C D E F G H\nX to move\ne3",
        "".join(f"{n}|{'|'.join(row)}|\n" for n, row in enumerate(ROWS, 1)) + "Black e3",
        f"{SQUARES} X; E3:+18; F3:+2;\ne3",
        "Problem 1\n--------\n" + "\n".join(" ".join(row) for row in ROWS) + "\nBlack to move\ne3",
        f"{SQUARES.replace('X', 'b').replace('O', 'w')} b 1. e3",
        f'[FEN "{SQUARES} X"]\n1. e3',
        '[FEN "8/8/8/3ooo2/3xx3/4x3/8/8 x"]\n1. e3',
        '[FEN "8/8/4p3/3pp3/3PPP2/8/8/8 b - - 0 1"]\n1. e3',
        "(;GM[2]AB[d5:e5][e6]AW[dd:fd];B[e3])",
    ],
)
def test_forms_of_a_reversi_position(text):
    (game,) = games(text)
    assert (game["options"], game["moves"]) == (AFTER_F4, ["e3"])


def test_positions_follow_each_other_and_say_who_moves():
    found = games(f"{SQUARES} X;\n{SQUARES} O; d6:+2\nf5d6c3")
    assert [(g["options"].get("position", {}).get("turn"), g["moves"]) for g in found] == [
        (0, []),
        (1, []),
        (None, ["f5", "d6", "c3"]),
    ]


@pytest.mark.parametrize(
    ("text", "names", "options"),
    [
        ("Kalah: 0,2,1 / 4,0,1 / 7,3 / 1", ["kalah"], {"position": PITS}),
        ("0 2 1/4 0 1/7 3/1", ["kalah"], {"position": PITS}),
        (json.dumps(PITS), ["kalah"], {"position": PITS}),
        (json.dumps(PITS).replace('"', "”"), ["kalah"], {"position": PITS}),
        (json.dumps(rule := {"capture": "never", "position": PITS}), ["kalah"], rule),
        (f"{json.dumps(AFTER_F4['position'] | {'score': 2})}\n" * 2, ["reversi"] * 2, AFTER_F4),
        ("4 4 4 4 4 4 / 4 4 4 4 4 0 / 4 0 / 1", ["kalah", "oware"], None),
        ("oware 4 4 4 4 4 4 / 4 4 4 4 4 0 / 4 0 / 1", ["oware"], None),
        ("1 0 0 0 0 1 / 0 0 0 0 0 0 / 23 23 / 0", ["oware"], None),
        (json.dumps(PITS | {"game": " Kalah "}), ["kalah"], {"position": PITS}),
    ],
)
def test_a_position_on_its_own(text, names, options):
    found = games(text)
    assert [game["game"] for game in found] == names
    assert not options or all(game["options"] == options for game in found)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[White "A"]\n1. e4 e5 *', "chess"),
        ('[White "A"]\n1. c4 e5 2. Nc3 {English} 1-0', "chess"),
        ('[FEN "8/8/8/4k3/8/8/4P3/4K3 w - - 0 1"]\n*', "chess"),
        ("1. Nf3 d5 2. g3", "chess"),
        ("Final\n1. Nf3 d5 2. g3", "chess"),
        ("Final\n1. f5 {Usual} a1", "Move 2 ('a1')"),
        ("(;GM[1]SZ[19];B[pd])", "'Go'"),
        ("(;GM[2]SZ[10];B[f5])", "other than 8 × 8"),
        ("(;GM[2]KM[2.5];B[f5])", "komi"),
        ("(;GM[2];B[f5];AB[a1])", "middle of the game"),
        ("(;GM[2];B[f5];B[d6])", "white's turn"),
        ('[FEN "6/6/2ox2/2xo2/6/6 x"]\n*', "other than 8 × 8"),
        (SQUARES, "side to move"),
        (f"{SQUARES[1:]} X", "64 squares"),
        (f"{SQUARES}- X", "64 squares"),
        (f"{SQUARES.replace('O', 'X')} X", "already over"),
        (f"{SQUARES} X a1", "Move 1 ('a1')"),
        ('[Black "A"]\n1. f5 *\nor else d6', "Move 2 ('or')"),
        ('{"pits": [[1], [1]], "turn": 0}', "`stores`"),
        ("f5 d6 c", "Move 3 ('c')"),
        ("f5 d6 cc3", "Move 3"),
        ("f5 d6 oops c3", "Move 3 ('oops')"),
        ("oware 0 2 1 / 4 0 1 / 7 3 / 1", "must be 6"),
        ("kalah 0 2 1 / 4 0 1 / 7 3", "the seat to move"),
        ("0 2 1 / 4 0 1 / 7 3", "the seat to move"),
        ("kalah 2 / 4 / 7 3", "the seat to move"),
    ],
)
def test_what_cannot_be_played_is_told_why(text, words):
    reading = read(text)
    (skipped,) = reading["skipped"]
    assert (reading["records"], words in skipped["message"]) == ([], True), skipped["message"]
