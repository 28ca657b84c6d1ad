import pytest

from parlour.formats.saved_json import read_record
from tests.support.terminal import Terminal

SHORTEST_GAME = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]


def saved_moves(path):
    return [entry.move for entry in read_record(path.read_bytes()).moves]


def test_a_game_is_played_quit_resumed_with_new_names_and_finished(tmp_path):
    save = tmp_path / "saves" / "reversi.json"
    with Terminal(tmp_path, "reversi", "Ada", "Bo") as terminal:
        terminal.answer("Ada, your move> ", "E6")
        terminal.answer("Bo, your move> ", "9,9")
        terminal.expect("9,9 is not on the board")
        terminal.answer("Bo, your move> ", "5,3")
        terminal.answer("Ada, your move> ", "quit")
        terminal.answer("Save this game?", "y")
        assert terminal.exit_status() == 0
        assert b"\x1b[1;97;48;5;" in terminal.raw, "the discs are in colour"
    assert saved_moves(save) == SHORTEST_GAME[:2]

    with Terminal(tmp_path, "Reversi", "Cy", "Di") as terminal:
        terminal.expect("Resuming your saved game, after 2 moves")
        for move in SHORTEST_GAME[2:]:
            terminal.answer("your move> ", move)
        terminal.expect("Cy: 13, Di: 0\nCy wins.")
        assert terminal.exit_status() == 0
    assert not save.exists()


@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["Ctrl-C", "Ctrl-D"])
def test_leaving_in_the_middle_of_a_chain_loses_no_jump(tmp_path, key):
    with Terminal(tmp_path, "NineAlmonds") as terminal:
        terminal.answer("Which almond> ", "2,2")
        terminal.answer("c3 jumps to", "2,4")
        terminal.expect("press Enter to stop> ")
        terminal.press(key)
        assert terminal.exit_status() == 0
    assert saved_moves(tmp_path / "saves" / "nine-almonds.json") == ["c3-c5"]


def test_two_terminals_keep_separate_saves_and_a_kill_loses_nothing(tmp_path):
    with Terminal(tmp_path, "mancala") as first:
        first.answer("which pit> ", "3")
        first.expect("moves again")
        with Terminal(tmp_path, "kalah") as second:
            second.expect("is open in another terminal")
            second.answer("which pit> ", "1")
            second.expect("Player 2, which pit> ")
    assert saved_moves(tmp_path / "saves" / "kalah.json") == ["3"]
    assert saved_moves(tmp_path / "saves" / "kalah.2.json") == ["1"]


def test_a_damaged_save_is_reported_and_left_alone(tmp_path):
    save = tmp_path / "saves" / "magic-square.json"
    save.parent.mkdir()
    save.write_bytes(damaged := b'{"format": 1, "game": "magic-sq')
    with Terminal(tmp_path, "magic-square", "1", "-7") as terminal:
        terminal.expect(f"{save} cannot be read, and is left alone")
        terminal.answer("Square and piece> ", "0,0 -7")
        terminal.expect("Solved in 1 move!")
        assert terminal.exit_status() == 0
    assert save.read_bytes() == damaged


async def test_resigning_in_a_room_asks_first(tmp_path, server, connect):
    bo = await connect(server, "Bo")
    room = await bo.create(seat=1)
    with Terminal(tmp_path, "--join", f"{server.url}/r/{room}", "Ada") as terminal:
        terminal.answer("which pit> ", "resign")
        terminal.answer("Resign?", "no")
        terminal.answer("which pit> ", "resign")
        terminal.expect("Resign?")
        await bo.do("watch", room=room)
        assert bo.states[room]["status"] == "playing"
        terminal.press("yes\n")
        assert (await bo.state(room, status="over"))["result"]["winners"] == [1]
        terminal.expect("Bo wins by resignation.")
        assert "Ada: 0" not in terminal.text
