import struct

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.formats.game_files import read_records
from parlour.formats.saved_game import Result, opening, replay
from parlour.formats.saved_json import read_record
from parlour.games.reversi import Reversi
from parlour.refusal import Refusal
from tests.support.reversi_files import WIPE_OUT, name_file, wtb
from tests.support.shared import shared_file, shared_lines

TEXTS = ["WTH_1978.pgn", "test2.ggf", "f5.ggf", "ggs-2000-passes.ggf", "woc-2007-final-1.txt"]
BOARD = "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *"
GGF = f"(;GM[Othello]PB[Ada]PW[Bo]TY[8]BO[{BOARD}]B[f5//1.2]W[d6];)"
PGN = '[Black "Ada"]\n[White "Bo"]\n\n1. f5 d6\n2. c3 d3 *\n'
SGF = "(;GM[2]SZ[8]AB[d5:d5]C[Hi];B[f5](;W[d6])(;W[f6]))"
JSON = '{"format": 1, "game": "reversi", "options": {}, "moves": [{"seat": 0, "move": "f5"}]}'


def sample(name):
    return shared_file(f"reversi/samples/{name}").read_bytes()


def read(text):
    return read_records(text.encode())


def games(reading):
    return ["".join(entry.move for entry in record.moves) for record in reading.records]


@pytest.mark.parametrize("name", [*TEXTS, "WTH_1977.wtb", "WTH_1980.wtb"])
def test_real_files_hold_the_expected_games(name):
    reading = read_records(sample("WTHOR.TRN"), sample(name), sample("WTHOR.JOU"))
    lines = [g for g in shared_lines("reversi/samples/expected.jsonl") if g["file"] == name]
    assert [s.index for s in reading.skipped] == [g["index"] for g in lines if not g["standard"]]
    for record, game in zip(reading.records, [g for g in lines if g["standard"]], strict=True):
        assert [entry.move for entry in record.moves] == game["moves"]
        *_, last = replay(record, opening(record))
        assert list(Reversi().view(last.state, None).board) == game["final"]
        assert list(record.players) == [game[side] for side in ("black", "white") if side in game]
        assert record.event == game.get("event", record.event)
        assert record.date == str(game.get("year", record.date))
        finished = game["finished"] and Result((*game["winners"],), (*game["scores"],), "finished")
        assert record.result == (finished or None)


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: ("\n\n" + text.replace("\n", " \n\n\t\n")).encode(),
        lambda text: text.lower().encode(),
        lambda text: text.upper().encode(),
    ],
    ids=["bom", "utf-16", "crlf", "cr", "blank lines", "lower case", "upper case"],
)
def test_real_files_read_the_same_however_they_were_saved(name, resave):
    clean, resaved = read_records(sample(name)), read_records(resave(sample(name).decode()))
    assert msgspec.json.encode(resaved).lower() == msgspec.json.encode(clean).lower()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("F5 D6, C3-D3", ["f5d6c3d3"]),
        ("1. f5 d6\n2. c3 d3\n1. e6 f4", ["f5d6c3d3", "e6f4"]),
        ("f5d6\nc3d3\nc4f4", ["f5d6c3d3c4f4"]),
        ("f5\nd6\nc3\nd3", ["f5d6c3d3"]),
        ("f5d6c3\nf5f6\ne6f4", ["f5d6c3", "f5f6e6f4"]),
        ("f5f6\nc4c5e6c3b2", ["f5f6", "c4c5e6c3b2"]),
        (f"```json\n{JSON}\n```\n", ["f5"]),
        ("f5d6c3\nf5d6c3\nc4e3", ["f5d6c3", "f5d6c3", "c4e3"]),
        (f"# club night\n{WIPE_OUT} 13-0\nc4 +2", [WIPE_OUT, "c4"]),
        ('[Black "A"]\n1. f5 {a1?} d6 (1... f6 (e6)) ; h8\n2. c3! $1 1/2-1/2', ["f5d6c3"]),
        ('{ club }\n[Black "A"] [White "B"]\n[Black "C"]\n1. f5\n3. d6 3-3', ["", "f5d6"]),
        (f"2 {GGF}{GGF.replace('Ada', 'Ada ;)')}", ["f5d6", "f5d6"]),
    ],
)
def test_layouts_of_text(text, expected):
    reading = read(text)
    assert (games(reading), reading.skipped) == (expected, [])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"f5d6\nf5d6a1c3\nf5f6", "Move 3 ('a1'): A disc on a1 would turn nothing."),
        (b"f5d6\nf5d6zzc3\nf5f6", "Move 3 ('zzc3')"),
        (b"f5d6\nxf5d6c3\nf5f6", "not a list of squares"),
        (f"f5d6\n{WIPE_OUT}a1\nf5f6".encode(), "Move 10 ('a1'): The game was already over."),
        ((PGN + PGN.replace("c3", "j9") + PGN).encode(), "Move 3 ('j9')"),
        ((PGN + PGN.replace("2.", "(2.") + PGN).encode(), "never closed"),
        ((PGN + '[FEN "8/8/8/3xo3/3ox3/8/8 x"]\n' + PGN + PGN).encode(), "64 squares"),
        ((GGF + GGF.replace("W[d6", "B[d6") + GGF).encode(), "Move 2 ('d6'): It was white's turn"),
        ((GGF + GGF[:-12] + GGF).encode(), "cut off after move 1"),
        ((GGF + GGF.replace("TY[8", "TY[10") + GGF).encode(), "other than 8 × 8"),
        ((GGF + GGF.replace("TY[8", "TY[8a") + GGF).encode(), "anti-Reversi"),
        ((GGF + GGF.replace("TY[8", "KM[2.5]TY[8k") + GGF).encode(), "komi"),
        ((GGF + "(;GM[Othello]TY[8r20]B[f5];)" + GGF).encode(), "random position"),
        ((SGF + SGF[:-1] + SGF).encode(), "cut off or damaged"),
        (wtb(["f5d6", "f5d6i1", "f5"]), "Move 3 ('byte 19')"),
    ],
)
def test_a_broken_game_is_named_and_the_rest_still_load(data, words):
    reading = read_records(data)
    (skipped,) = reading.skipped
    assert (len(reading.records), skipped.index) == (2, 1)
    assert skipped.message.startswith("Game 2: ")
    assert words in skipped.message


def test_ggf_tells_how_a_game_was_cut_short():
    (record,) = read(GGF.replace("TY", "DT[2003.2.15_13:24]RE[-64.0:t]TY")).records
    assert (record.result, record.date) == (Result((1,), (3, 3), "timeout"), "2003-02-15")


def test_wthor_names_are_used_when_given():
    players, events = name_file(["Zoë", "Bo"], 20), name_file(["Club night"], 26)
    (record,) = read_records(events, players, wtb([WIPE_OUT])).records
    assert (record.players, record.event, record.date) == (("Zoë", "Bo"), "Club night", "2020")
    assert record.result == Result((0,), (13, 0), "finished")
    assert read_records(wtb([WIPE_OUT])).records[0].players == ()


def test_a_wthor_file_that_was_cut_off_says_so():
    reading = read_records(wtb(["f5", "e6", "c4"])[:-70])
    assert games(reading) == ["f5"]
    assert "ends within this game, but should hold 3" in reading.skipped[0].message


def test_wthor_games_on_a_larger_board_are_skipped():
    reading = read_records(struct.pack("<4BIHHB3x", 20, 20, 1, 1, 2, 0, 2020, 10) + bytes(208))
    assert (reading.records, len(reading.skipped)) == ([], 2)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b" \n", "no game"),
        (b"Dear Ada,\nsee you at 8.", "known format"),
        (b"\x89PNG\r\n\x1a\n" + bytes(40), "known format"),
        (name_file(["Ada"], 20), "together with a .wtb"),
        (name_file(["Ada", "Bo"], 20)[:-9], "damaged"),
        (b"f5\n" * 101, "Split the file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_readable_games_is_refused(data, words, monkeypatch):
    monkeypatch.setattr("parlour.formats.game_files.MAX_GAMES", 100)
    with pytest.raises(Refusal, match=words):
        read_records(data)


@st.composite
def damaged_files(draw):
    typed = (f"Ada - Bo\n{WIPE_OUT}\nf5 d6", f"{BOARD[2:]} f5", "1. f5 {Hi} d6 (f6)", "1/1/0 0/1")
    texts = [text.encode() for text in (GGF * 2, PGN * 2, SGF * 2, JSON, *typed)]
    data = bytearray(draw(st.sampled_from([*texts, wtb([WIPE_OUT, "f5"]), name_file(["A"], 20)])))
    scraps = st.binary(max_size=4) | st.text('[]();{}"\n .-/1f5٣', max_size=4).map(str.encode)
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(data)))
        data[start : start + draw(st.integers(0, 6))] = draw(scraps)
    return bytes(data)


@settings(max_examples=300)
@given(st.lists(st.binary() | damaged_files(), min_size=1, max_size=2))
def test_any_bytes_give_records_that_replay_or_a_clear_error(files):
    try:
        reading = read_records(*files)
    except Refusal as refusal:
        messages = [refusal.message]
    else:
        messages = [skipped.message for skipped in reading.skipped]
        assert reading.records or messages
        for record in reading.records:
            assert read_record(msgspec.json.encode(record)) == record
    assert all(message.isprintable() and 10 < len(message) < 400 for message in messages)


@pytest.mark.parametrize(
    ("written", "clock"),
    [("15:00//02:00", (900, 0)), ("1:00:30/0:02.5", (3630, 2.5)), ("0", None), ("soon", None)],
)
def test_a_ggf_game_keeps_its_clock(written, clock):
    (record,) = read(f"(;GM[Othello]TI[{written}]B[f5];)").records
    assert (record.clock and (record.clock.initial, record.clock.increment)) == clock
