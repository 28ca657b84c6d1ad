import io
from random import Random

import pytest
from msgspec.structs import replace
from rich.console import Console

from parlour.cli.play.renderers import renderer_for
from parlour.cli.play.renderers.lorenzo import choices
from parlour.cli.play.screen import Command, Screen
from parlour.cli.play.sitting import Sitting
from parlour.formats.saved_game import new_saved_game
from parlour.games.lorenzo.box.cards import CARDS
from parlour.games.lorenzo.box.leaders import LEADERS

RENDERER = renderer_for("lorenzo")


class Table:
    def __init__(self, seed="a", names=("Ada", "Bo"), leaders=False):
        record = new_saved_game("lorenzo", {"leaders": leaders}, len(names), seed)
        self.sitting = Sitting(replace(record, players=names))
        self.screen = Screen(Console(file=io.StringIO(), width=80, markup=False), RENDERER)
        self.screen.commands = {"log": ""}
        self.screen.scene = self.sitting.scene()

    def type(self, *lines):
        """What is printed, with its line breaks and alignment taken out."""
        self.screen.console.file = io.StringIO()
        for line in lines:
            entry = self.screen.read(line)
            if isinstance(entry, Command):
                self.screen.show_log(self.sitting.log(), entry.words)
            elif entry:
                self.sitting.play(self.sitting.seat(), entry)
                self.screen.show(self.sitting.scene())
        return " ".join(self.screen.console.file.getvalue().split())

    @property
    def moves(self):
        return [entry.move for entry in self.sitting.record.moves]


def test_the_board_has_every_card_by_name_and_everyones_goods():
    table = Table()
    board = table.type("board")
    assert all(CARDS[card].name in board for card in table.sitting.state.floors)
    first, second = (table.sitting.record.players[seat] for seat in table.sitting.state.order)
    assert f"{first} 2 2 5 3 0 0 0" in board
    assert f"{second} 2 2 6 3 0 0 0" in board


def test_a_turn_is_chosen_from_plain_words_and_logged_without_what_was_undone():
    table = Table()
    assert "4 Send the neutral member, at 1, for 1 servant" in table.type("council")
    assert "3 Take 2 coins" in table.type("4")
    table.type("5", "undo", "3", "1")
    assert table.moves == [
        "neutral council +1",
        "privilege faith",
        "undo",
        "privilege coins",
        "end",
    ]
    assert table.type("log").endswith(
        "sent the neutral member to the Council Palace, spent 1 servant, "
        "gained 1 coin from the council, gained 2 coins from a privilege."
    )


@pytest.mark.parametrize("line", ["n t1", "neutral territory-1 +1", "Neutral t1+1", "n {card}"])
def test_a_placement_is_typed_in_several_ways(line):
    table = Table()
    table.type(line.format(card=CARDS[table.sitting.state.floors[0]].name))
    assert table.moves == ["neutral territory-1 +1"]


def test_a_number_that_answers_no_question_says_what_to_type():
    assert "no numbers to choose from. Type a space marked *" in Table().type("1")


def test_a_space_that_is_shut_says_why():
    assert "closed with this number of players" in Table().type("m3")


def test_every_card_and_leader_is_looked_up_by_its_name():
    table = Table()
    assert table.type("look carpenters").endswith("1 wood for 3 coins, or 2 wood for 5 coins.")
    for thing in (*CARDS.values(), *LEADERS.values()):
        assert f"{thing.name}, a " in table.type(f"look {thing.name}")


def test_a_leader_is_discarded_by_name_and_a_rivals_hand_is_not_shown():
    table = Table(leaders=True)
    table.type(*["1"] * 8)
    state, seat = table.sitting.state, table.sitting.seat()
    seen = table.type("board", "look ada", "look bo", "log all")
    assert all(LEADERS[leader].name in seen for leader in state.families[seat].hand)
    assert not any(LEADERS[leader].name in seen for leader in state.families[1 - seat].hand)
    table.type(f"discard {LEADERS[leader := state.mover.hand[0]].name}")
    assert table.moves[-1] == f"discard {leader.lower()}"


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.deep) for seed in range(1, 13))]
)
def test_a_whole_game_has_words_for_every_choice_and_event(seed):
    chance, names = Random(seed), ("Ada", "[red]Bo", "A very long name indeed", "Di")
    table = Table(str(seed), names[: 2 + seed % 3], leaders=True)
    while (seat := table.sitting.seat()) is not None:
        scene = table.sitting.scene()
        assert all(choices.answer(scene, move) != move for move in scene.legal)
        assert "{" not in choices.question(scene)
        moves = [move for move in scene.legal if move.split()[0] not in ("undo", "discard")]
        move = chance.choice([move for move in moves if move[-2:-1] == "-"] or moves)
        assert RENDERER.read(scene, move) == move
        if chance.random() < (0.5 if seed else 0.05):
            table.screen.scene = scene
            assert "{" not in table.type(move, "look")
        else:
            table.sitting.play(seat, move)
    table.screen.scene = table.sitting.scene()
    totals = sorted(table.sitting.game.scores(table.sitting.state), reverse=True)
    assert table.type("board").endswith(f"Total {' '.join(map(str, totals))}")
    assert "{" not in table.type("log all")
