import pickle

import msgspec
import pytest

from parlour.games import Hint, IllegalMove, phrase
from parlour.refusal import Refusal, TechnicalRefusal
from tools.server_messages import faults_in


@pytest.mark.parametrize(
    "source",
    [
        'Refusal("stale", f"Pit {pit} is empty.")',
        'Refusal("stale", problem)',
        'Refusal("stale", message="Pit %d" % pit)',
        'games.IllegalMove("Pit " + pit)',
        'Hint(None, "Undo." if stuck else "Try {}.".format(move))',
        'phrase("Pit {pit} is empty.")',
        'BadOptions("Pit {pit} is empty.", pit=1, row=2)',
    ],
)
def test_a_message_that_is_pieced_together_is_caught(source):
    assert len(list(faults_in(source))) == 1


def test_english_has_its_plurals_numbers_and_lists():
    text = "{count, plural, =0 {No move} one {# move} other {# moves}} of {all, number}: {moves}."
    said = [phrase(text, count=n, all=5000, moves=["a", "b"]).message for n in (0, 1, 1200)]
    assert said == [f"{start} of 5,000: a, b." for start in ("No move", "1 move", "1,200 moves")]


def test_a_users_text_stays_text_and_is_cut():
    said = phrase("No {name} isn't {other}.", name="{other} '{' #", other="x" * 9999)
    assert said.message == f"No {{other}} '{{' # isn't {'x' * 300}."


def test_the_last_releases_plug_ins_are_taken_at_their_word():
    class OwnError(IllegalMove):
        def __init__(self, square):
            self.square = square

        def __str__(self):
            return f"Not {self.square}."

    assert IllegalMove("Write '{x,y}.").phrase.message == "Write '{x,y}."
    assert IllegalMove(KeyError(3)).phrase.message == "3"
    assert IllegalMove().phrase.message == ""
    assert OwnError("a1").phrase.message == "Not a1."
    assert Hint(move="a1", message="Try {this}.").key == "Try {this}."
    assert msgspec.json.encode(Hint("a1")).startswith(b'{"move":"a1","message":""')


def test_messages_survive_the_way_from_a_worker():
    illegal = IllegalMove("Pit {pit} is empty.", pit="{3}")
    nested = Refusal("bad_record", "Move {number}: {why}", number=2, why=illegal.phrase)
    assert (str(illegal), nested.message) == ("Pit {3} is empty.", "Move 2: Pit {3} is empty.")
    for error in (illegal, nested, TechnicalRefusal("bad_message", "{")):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), copy.args, copy.phrase) == (type(error), error.args, error.phrase)
