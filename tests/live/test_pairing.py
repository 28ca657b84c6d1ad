import json

from parlour.games.registry import GAMES
from parlour.live.node import Node
from parlour.live.schedule import Timing
from parlour.store.sqlite import SqliteStore
from tests.support.wire import eventually


class Seeker:
    def __init__(self, player):
        self.player, self.heard = player, []

    def send(self, data, subject=None):
        self.heard.append(json.loads(data[2:])["type"])


async def test_a_pairing_that_fails_is_called_off_and_holds_up_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(GAMES["oware"], "setup", None)
    node = Node(SqliteStore(tmp_path), Timing())
    await node.start()
    for game, word in (("oware", "seek_ended"), ("kalah", "paired")):
        seekers = [Seeker(game + name) for name in "ab"]
        for seeker in seekers:
            await node.matchmaker.seek(seeker, "Ada", game, None)
        await eventually(lambda waiting=seekers: all(seeker.heard for seeker in waiting))
        assert [seeker.heard for seeker in seekers] == [[word]] * 2
    await node.stop()
