"""Variations and comments, from PGN and SGF and in a saved game."""

import msgspec
import pytest

from parlour.cli.play.local import Sitting
from parlour.formats.game_files import read_records
from parlour.formats.saved_game import Line, Note, RecordedMove, SavedGame
from parlour.formats.saved_json import read_record
from parlour.refusal import Refusal


def line(squares, *notes, seat=1):
    moves = [RecordedMove((seat + at) % 2, move) for at, move in enumerate(squares.split())]
    return Line(moves, notes)


def document(notes):
    moves = line("f5 d6", seat=0).moves
    fields = {"format": 1, "game": "reversi", "options": {}, "moves": moves, "notes": notes}
    return msgspec.json.encode(fields)


@pytest.mark.parametrize(
    "text",
    [
        '[Black "A"]\n{Start} 1. f5 {Usual} d6 ({Or} 1... f6 2. e6 (2. d3)) (1... f4) 2. c3 ;End',
        "{Start} 1. f5 {Usual} d6 ({Or} f6 e6 (d3)) (f4) c3 {End}",
        "(;GM[2]C[Start];B[f5]C[Usual](;W[d6];B[c3]C[End])(;C[Or];W[f6](;B[e6])(;B[d3]))(;W[f4]))",
    ],
)
def test_a_tree_is_kept_and_survives_saving(text):
    (record,) = read_records(text.encode()).records
    diagonal = line("f6 e6", Note(0, "Or"), Note(1, variations=(line("d3", seat=0),)))
    assert record.moves == line("f5 d6 c3", seat=0).moves
    assert record.notes == (
        Note(0, "Start"),
        Note(1, "Usual", (diagonal, line("f4"))),
        Note(3, "End"),
    )
    assert read_record(msgspec.json.encode(record)) == record


def test_a_slip_in_a_variation_of_a_file_is_kept_as_a_comment():
    (record,) = read_records(b'[Black "A"]\n1. f5 d6 (f6 a1 {Why?} b2) (h8)').records
    assert record.notes == (Note(1, "(h8)", (line("f6", Note(1, "(a1 Why? b2)")),)),)


def test_a_game_without_notes_does_not_mention_them():
    assert b"notes" not in msgspec.json.encode(read_records(b'[Black "A"]\n1. f5 {}'))


def test_a_comment_keeps_its_lines_and_loses_control_codes():
    assert read_record(document([Note(2, "One\x1b\ntwo ")])).notes == (Note(2, "One\ntwo"),)


def test_undoing_in_the_terminal_drops_the_notes_of_the_moves_undone():
    sitting = Sitting(read_record(document([Note(1, "Kept"), Note(2, "Undone")])))
    sitting.rewind(1)
    assert read_record(msgspec.json.encode(sitting.record)).notes == (Note(1, "Kept"),)


def nested(depth):
    return [Note(1, variations=(line("f6", *inner(depth - 1)),))]


def inner(depth):
    return [Note(0, variations=(line("f6", *inner(depth - 1)),))] if depth else []


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ([Note(1, variations=(line("f6 a1"),))], r"from ply 1 of its line: Move 2 \('a1'\)"),
        ([Note(0, variations=(line("f5"),))], "not the turn"),
        ([Note(3, "Later")], "different position"),
        ([Note(1, "One"), Note(1, "Two")], "different position"),
        (nested(33), "nested 32 deep"),
        ([Note(1, variations=(line("f6"),) * 5001)], "5,000 moves"),
        ([Note(1, "x" * 100_001)], "100,000 characters"),
    ],
)
def test_bad_notes_in_a_saved_game_are_refused(notes, words):
    with pytest.raises(Refusal, match=words):
        read_record(document(notes))


def test_the_limits_hold_wherever_a_saved_game_is_decoded():
    assert read_record(document(nested(32))).notes == tuple(nested(32))
    with pytest.raises(msgspec.ValidationError, match="nested 32 deep"):
        msgspec.json.decode(document(nested(33)), type=SavedGame)


@pytest.mark.parametrize(
    "text",
    [
        '[Black "A"]\n1. f5 d6' + " (f6" * 5000 + ")" * 5000,
        '[Black "A"]\n1. f5 d6' + " (f6)" * 5001,
        "(;GM[2]" + "(;)(;" * 5000 + ")" * 5001,
    ],
    ids=["deep PGN", "wide PGN", "deep SGF"],
)
def test_a_file_with_too_large_a_tree_is_told_the_limits(text):
    (skipped,) = read_records(text.encode()).skipped
    assert "nested 32 deep" in skipped.message
