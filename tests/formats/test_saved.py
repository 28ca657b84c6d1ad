import json

import pytest

from parlour.formats.game_files import read_records
from parlour.formats.saved_game import Result
from parlour.formats.saved_json import read_record
from parlour.refusal import Refusal


def saved(moves=((0, "1"),), **fields):
    played = [{"seat": seat, "move": move} for seat, move in moves]
    return {"format": 1, "game": "kalah", "options": {}, "moves": played, **fields}


def read(document):
    return read_record(json.dumps(document).encode())


def test_the_moves_decide_the_result():
    boast = {"winners": [1], "scores": [0, 99], "reason": "finished"}
    for claim in (None, boast, boast | {"reason": "timeout"}):
        record = read(saved(options={"pits": 1, "stones": 1}, result=claim))
        assert record.result == Result((0, 1), (1, 1), "finished")
    assert read(saved(result=boast)).result is None


def test_a_whole_number_may_have_a_point_or_quotes():
    record = read(saved([(0.0, "1"), ("0", "2")], format=1.0, options={"stones": 6.0}))
    assert ([move.seat for move in record.moves], repr(record.options)) == ([0, 0], "{'stones': 6}")


def test_a_resignation_is_kept():
    result = {"winners": [1], "scores": [0, 0], "reason": "resigned"}
    assert read(saved(result=result)).result == Result((1,), (0, 0), "resigned")


def test_moves_and_names_are_tidied():
    record = read(saved([(0, " F5 ")], game="Reversi", players=["Ada\x1b", "Bo", "Cy"]))
    assert (record.moves[0].move, record.players) == ("f5", ("Ada", "Bo"))


@pytest.mark.parametrize(
    ("document", "code", "words"),
    [
        (saved([(0, "1"), (0, "2")]), "bad_record", "Move 2"),
        (saved(game="chess"), "unknown_game", "no such game"),
        (saved(options={"pits": 0}), "bad_options", "pits"),
        ({"format": 2, "shape": "unheard of"}, "newer_format", "newer Parlour"),
        ({"format": 1, "game": "kalah"}, "bad_record", "missing required field"),
        (saved(result={"winners": [7], "scores": [], "reason": "timeout"}), "bad_record", "seat"),
    ],
)
def test_a_bad_record_is_refused_with_its_cause(document, code, words):
    with pytest.raises(Refusal, match=words) as refusal:
        read(document)
    assert refusal.value.code == code


@pytest.mark.parametrize("data", [b"", b'{"format": 1,', b"[" * 100_000, b'{"a":' * 100_000])
def test_broken_json_is_refused(data):
    for reader in (read_record, read_records):
        with pytest.raises(Refusal):
            reader(data)


@pytest.mark.parametrize("wrap", [lambda games: games, lambda games: {"records": games}])
def test_one_broken_record_of_many_is_skipped(wrap):
    reading = read_records(json.dumps(wrap([saved(), saved([(1, "1")]), saved()])).encode())
    assert len(reading.records) == 2
    assert [skipped.index for skipped in reading.skipped] == [1]
