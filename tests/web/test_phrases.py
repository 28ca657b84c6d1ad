import pickle

import httpx
import msgspec
import pytest

from parlour.games import Hint, IllegalMove, phrase
from parlour.refusal import Refusal, TechnicalRefusal
from tests.support.wire import get
from tools.server_messages import faults_in, source_files


def test_every_message_of_the_server_can_be_extracted():
    found = {path: list(faults_in(path.read_text())) for path in source_files()}
    # These two take the literals of all the others.
    takers = ("phrase.py", "refusal.py")
    assert {
        path: faults for path, faults in found.items() if faults and path.name not in takers
    } == {}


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


async def test_errors_and_hints_carry_their_keys(server, connect):
    ada = await connect(server)
    room = await ada.create("nine-almonds")
    error = await ada.ask("move", room=room, seq=0, move="a1-a3")
    assert (error["code"], error["message"]) == ("illegal_move", "There is no almond on a1.")
    assert (error["key"], error["params"]) == ("There is no almond on {square}.", {"square": "a1"})
    hint = (await ada.do("hint", room=room))["hint"]
    assert (hint["message"], hint["params"]) == ("It can be solved in 4 moves.", {"count": 4})
    assert "key" not in await ada.ask("move", room=room)

    problem = (await get(server, f"/api/rooms/{'a' * 16}")).json()
    assert problem["key"] == problem["message"] == "There is no such room. It may have expired."


async def test_the_first_notes_on_skipped_games_carry_their_keys(server):
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        answer = await http.post(f"{server.url}/api/records", content="f5f5\n" * 201)
    first, *_, last = answer.json()["skipped"]
    assert first["message"] == "Game 1: Move 2 ('f5'): There is already a disc on f5."
    assert first["params"]["why"]["params"]["why"]["params"] == {"square": "f5"}
    assert last.keys() == {"index", "message"}
