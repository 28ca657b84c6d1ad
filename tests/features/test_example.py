from examples.wins_feature import Wins
from parlour.features import assembly
from parlour.store.sqlite import SqliteStore
from tests.support.sites import serving
from tests.support.wire import get, seated


async def test_the_manuals_example_feature_works(tmp_path, connect, monkeypatch):
    monkeypatch.setattr(assembly, "FEATURES", [*assembly.FEATURES, Wins])
    async with serving(SqliteStore(tmp_path)) as server:
        ada, bo, room = await seated(connect, [server])
        await ada.do("resign", room=await ada.create(local=True), seat=1)
        await bo.do("resign", room=room)
        assert (await ada.latest("won"))["wins"] == 1
        assert [(await one.do("my_place"))["place"] for one in (ada, bo)] == [1, None]
        assert (await get(server, "/api/wins")).json() == {ada.player: 1}
