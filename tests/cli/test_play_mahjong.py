import pytest

from parlour.formats.saved_json import read_record
from tests.cli.test_play import run
from tests.support.mahjong import solution

STEPS = '<map name="Steps"><row right="2"/><tile x="0.5" z="1"/></map>'


def typed(moves):
    return [move.replace("-", " ") for move in moves]


def test_a_deal_is_played_saved_resumed_and_cleared(tmp_path):
    moves = solution(7, "teacup")
    words = ["mahjong", "7", "--layout", "Teacup"]
    shown = run(tmp_path, words, ["0 0", *typed(moves[:3]), "undo", "redo", "hint"])
    assert "Teacup, game 7; tiles left: 66" in shown
    assert "Choose two different tiles." in shown
    assert "You can still win after this pair." in shown
    record = read_record((tmp_path / "saves" / "mahjong.json").read_bytes())
    assert [entry.move for entry in record.moves] == [*moves[:3], "undo", "redo"]
    assert "You cleared the board!" in run(tmp_path, ["mahjong"], typed(moves[3:]))


def test_a_layout_file_is_drawn_with_numbers_on_its_free_tiles(tmp_path):
    file = tmp_path / "mine.map"
    file.write_text(f'<mahjongg><map name="Row"><row right="1"/></map>{STEPS}</mahjongg>')
    shown = run(tmp_path, ["mahjong", "--layout", f"{file}#steps"], [])
    assert "└─┗━━3┛──┘┗━━2┛" in shown
    assert "from: Row, Steps" in run(tmp_path, ["mahjong", "--layout", str(file)], [], status=2)


@pytest.mark.parametrize(("content", "cause"), [(None, "No such file"), ("hello", "no KMahjongg")])
def test_a_layout_that_cannot_be_read_is_explained(tmp_path, content, cause):
    file = tmp_path / "mine.lay"
    if content:
        file.write_text(content)
    assert cause in run(tmp_path, ["mahjong", "--layout", str(file)], [], status=2)


def test_a_board_too_wide_for_the_terminal_is_listed(tmp_path):
    file = tmp_path / "wide.map"
    file.write_text('<mahjongg><map><row right="99"/></map></mahjongg>')
    assert "needs 500 columns" in run(tmp_path, ["mahjong", "--layout", str(file)], [])


def test_a_tournament_has_no_undo_and_hides_its_number(tmp_path):
    shown = run(tmp_path, ["mahjong", "--tournament"], ["undo"])
    assert "There is no undo in tournament mode." in shown
    assert "Turtle; tiles left: 144" in shown
