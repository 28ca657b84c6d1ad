"""Each rule of the checker, on a history that breaks it."""

import pytest
from msgspec.structs import replace

from tests.faults.checker import check
from tests.faults.history import Attempt, Final, History, RoomHistory, Sighting

FIRST = Sighting(3, None, 30, rewinds=0, ply=1, last=(0, "a"), moved=100, result=None)
TAKEN_BACK = Sighting(4, None, 40, rewinds=1, ply=0, last=None, moved=100, result=None)
LAST = Sighting(5, None, 50, rewinds=1, ply=1, last=(0, "?"), moved=200, result=b"won")
ONE, TWO = Attempt(0, 0, "a"), Attempt(0, 2, "b")
ENTRIES = [(0, ((0, "a", "a"),)), (0, ()), (0, ((0, "b", "?"),))]


def kinds(seen=(), room=None, final=None, **whole):
    """Of a game in which a move is made and taken back, and a secret one then wins."""
    sound = RoomHistory({FIRST, TAKEN_BACK, LAST, *seen}, {ONE, TWO}, [ONE, TWO], [[3, 3, 5]])
    stored = replace(Final(5, ENTRIES, b"won", replays=True), **(final or {}))
    history = History({"r": replace(sound, **(room or {}))}, {"r": stored})
    return {finding.kind for finding in check(replace(history, **whole))}


def test_a_sound_history_passes():
    assert kinds() == set()
    assert kinds([replace(LAST, viewer=0, digest=51, last=(0, "b"))]) == set()


@pytest.mark.parametrize(
    ("kind", "flaw"),
    [
        ("lost move", {"final": {"entries": ENTRIES[:2]}}),
        ("lost move", {"seen": [replace(FIRST, version=2, last=(0, "c"))]}),
        ("lost move", {"seen": [replace(FIRST, version=2, moved=99)]}),
        ("lost move", {"finals": {}}),
        ("lost version", {"final": {"version": 4}}),
        ("unasked move", {"final": {"entries": [*ENTRIES, (1, ((0, "b", "?"),))]}}),
        ("broken log", {"final": {"entries": [*ENTRIES, ENTRIES[-1]]}}),
        ("broken log", {"final": {"replays": False}}),
        ("false ok", {"room": {"accepted": [ONE, ONE]}}),
        ("false ok", {"room": {"accepted": [Attempt(0, 0, "c")]}}),
        ("fork", {"seen": [replace(FIRST, digest=31)]}),
        ("fork", {"seen": [replace(TAKEN_BACK, version=3, viewer=1)]}),
        ("falling version", {"room": {"versions": [[4, 3]]}}),
        ("changed result", {"final": {"result": b"lost"}}),
        ("changed result", {"seen": [replace(LAST, version=6, result=None)]}),
        ("stale socket", {"laggards": ["r"]}),
        ("unexpected error", {"errors": {"game_failed": 1}}),
    ],
)
def test_a_flaw_is_found(kind, flaw):
    assert kind in kinds(**flaw)
