from parlour.features.assembly import assemble
from parlour.features.pairing.feature import Pairing
from parlour.features.pairing.kind import WaitlistKind
from parlour.features.pairing.messages import Seek
from parlour.features.pairing.waitlist import Match, Seeker, Waitlist
from parlour.games.registry import GAMES
from parlour.runtime.node import Node
from parlour.store.sqlite import SqliteStore
from tests.support.nodes import Listener, running
from tests.support.wire import eventually


async def test_a_pairing_that_fails_is_called_off_and_holds_up_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(GAMES["oware"], "setup", None)
    node = Node(SqliteStore(tmp_path))
    (pairing,) = [feature for feature in assemble(node) if isinstance(feature, Pairing)]
    async with running(node):
        pairing.start()
        for game, word in (("oware", "seek_ended"), ("kalah", "paired")):
            seekers = [Listener(game + name) for name in "ab"]
            for seeker in seekers:
                await pairing.handlers[Seek](Seek(game), seeker)
            await eventually(lambda waiting=seekers: all(seeker.heard for seeker in waiting))
            assert [[news["type"] for news in seeker.heard] for seeker in seekers] == [[word]] * 2


def test_a_listed_room_is_asked_for_each_seeker_who_tries_it():
    first, second = (Seeker(name, "node", name, name, "kalah", None, 2) for name in "ab")
    old = Waitlist(matches=(Match("room", (first,), announced=True, is_listed=True),))
    new = Waitlist(matches=(Match("room", (second,), is_listed=True),))
    assert [effect.seat.player for effect in WaitlistKind().effects("pairing", old, new)] == ["b"]
    assert list(WaitlistKind().effects("pairing", new, new)) == []
