"""Whatever a request costs the event loop is charged to its address, and slows nobody else."""

import asyncio
import gc
import json
from time import sleep, thread_time

import httpx
import pytest

from parlour.features.rooms import kind, views
from parlour.games.registry import GAMES
from parlour.runtime import cached_record, loop_budget
from parlour.runtime.loop_budget import LoopBudget, meter
from parlour.store.sqlite import SqliteStore
from parlour.web.feature import Feature
from parlour.web.messages import Request
from tests.support.sites import behind, serving
from tests.support.wire import PATIENCE, eventually, get, play_out

HOG, OTHER = "192.0.2.1", "192.0.2.2"


def burn(seconds):
    end = thread_time() + seconds
    while thread_time() < end:
        pass


class AskCostly(Request, tag="costly"):
    pass


class Costly(Feature):
    def __init__(self):
        self.begun, self.release, self.handlers = 0, asyncio.Event(), {AskCostly: self._handle}

    async def _handle(self, request, session):
        self.begun += 1
        await self.release.wait()
        burn(0.2)


@pytest.fixture
async def served(tmp_path, monkeypatch):
    """One long step overdraws an address for longer than any test runs."""
    monkeypatch.setattr(loop_budget, "LONG_STEP_SECONDS", 0.15)
    monkeypatch.setattr(loop_budget, "LONG_STEP_WEIGHT", 10_000)
    monkeypatch.setattr(loop_budget, "LONG_STEP_MOST", 10_000)
    async with serving(SqliteStore(tmp_path), costly := Costly(), proxies=["127.0.0.1"]) as served:
        served.costly = costly
        yield served


@pytest.mark.parametrize(
    ("asking", "owner", "name"),
    [
        ("move", type(GAMES["kalah"]), "play"),
        ("move", cached_record, "pack"),
        ("move", views, "state_frame"),
        ("watch", kind.RoomKind, "decode"),
        ("get", kind.RoomKind, "decode"),
    ],
)
async def test_a_costly_step_slows_only_its_sender(
    served, connect, monkeypatch, asking, owner, name
):
    hog, other = await connect(served, **behind(HOG)), await connect(served, **behind(OTHER))
    room = await hog.create(local=True)
    if asking == "move":
        await other.do("watch", room=room)
        await other.latest("presence", watching=1)
    else:
        await hog.do("leave", room=room)
        await eventually(lambda: f"room:{room}" not in served.node.records.cache)

    plain = getattr(owner, name)
    with monkeypatch.context() as patch:

        def costly(*args):
            patch.undo()
            burn(0.2)
            return plain(*args)

        patch.setattr(owner, name, staticmethod(costly) if name == "decode" else costly)
        if asking == "get":
            async with httpx.AsyncClient(trust_env=False, headers={"X-Forwarded-For": HOG}) as http:
                assert (await http.get(f"{served.url}/api/rooms/{room}")).is_success
        else:
            await (hog.move(room) if asking == "move" else hog.do("watch", room=room))

    await hog.socket.send(json.dumps({"type": "ping", "id": 1000}))
    await eventually(served.site.limits.budget(HOG).is_waiting)
    await other.move(await other.create(local=True))
    assert (await get(served, "/api/games")).is_success
    assert not hog.of("ok", id=1000)
    assert not served.site.limits.budget(OTHER).is_overdrawn()


async def test_an_overdrawn_address_is_served_later_and_in_order(tmp_path, connect):
    async with serving(SqliteStore(tmp_path)) as served:
        ada, budget = await connect(served), served.site.limits.budget("127.0.0.1")
        room = await ada.create("nine-almonds")
        await ada.move(room)
        budget._paid_at += loop_budget.BURST_SECONDS / loop_budget.SHARE
        for seq in range(1, 101):
            move = {"type": "move", "room": room, "seq": seq, "move": ["redo", "undo"][seq % 2]}
            await ada.socket.send(json.dumps(move | {"id": 1000 + seq, "pad": "x" * 5 * seq}))
        assert (await get(served, "/api/games")).is_success
        await ada.until(lambda: ada.of("ok", id=1100) or ada.of("error"))
        assert [answer["id"] for answer in ada.of("ok")[-100:]] == list(range(1001, 1101))


async def test_an_overdrawn_address_gets_only_the_last_state_of_news_from_elsewhere(
    served, connect
):
    hog = await connect(served, **behind(HOG))
    budget = served.site.limits.budget(HOG)
    [socket] = served.connections
    budget._paid_at += loop_budget.BURST_SECONDS / loop_budget.SHARE + 1
    for number in range(9):
        socket.send(b'\x81\x16{"type":"news","n": %d}' % number, "subject")
    await hog.latest("news", n=8)
    assert [news["n"] for news in hog.of("news")] == [0, 8]


async def test_requests_that_turn_costly_after_a_wait_do_not_pile_up(served, connect, monkeypatch):
    monkeypatch.setattr(loop_budget, "PLACE_SECONDS", PATIENCE)
    hogs = [await connect(served, **behind(HOG)) for _ in range(3 * loop_budget.PLACES)]
    for hog in hogs:
        await hog.socket.send(json.dumps({"type": "costly"}))
    await eventually(lambda: served.costly.begun == loop_budget.PLACES)
    other = await connect(served, **behind(OTHER))
    served.costly.release.set()
    await eventually(served.site.limits.budget(HOG).is_overdrawn)
    await other.create()
    assert served.costly.begun == loop_budget.PLACES


async def test_moves_that_turn_costly_do_not_pile_up(served, connect, monkeypatch):
    monkeypatch.setattr(loop_budget, "PLACE_SECONDS", PATIENCE)
    hog, plain, shown = await connect(served, **behind(HOG)), views.state_frame, []
    room = await hog.create("nine-almonds")
    await hog.move(room)

    def costly(*args):
        burn(0 if shown else 0.2)
        shown.append(args)
        return plain(*args)

    monkeypatch.setattr(views, "state_frame", costly)
    for seq in range(1, 31):
        move = {"type": "move", "room": room, "seq": seq, "move": ["redo", "undo"][seq % 2]}
        await hog.socket.send(json.dumps(move))
    await eventually(lambda: shown and not served.node.records.find(f"room:{room}")._jobs)
    assert len(shown) <= loop_budget.MOVE_PLACES


async def test_players_at_a_clock_pass_a_classmates_debt(served, connect):
    ada, bo, hog = [await connect(served, **behind(HOG)) for _ in range(3)]
    room, untimed = await ada.create(clock={"initial": 60}), await bo.create(local=True)
    await bo.do("join", room=room)
    served.costly.release.set()
    await hog.do("costly")
    assert served.site.limits.budget(HOG).is_overdrawn()

    await ada.do("ping")
    await ada.do("say", room=room, text="Good luck")
    await play_out(room, [ada, bo])
    await ada.socket.send(json.dumps({"type": "my_games", "id": 1000}))
    move = {"type": "move", "room": untimed, "seq": 0, "move": "1", "id": 1000}
    await bo.socket.send(json.dumps(move))
    await eventually(lambda: len(served.site.limits.budget(HOG)._queue or ()) >= 2)
    await (await connect(served, **behind(OTHER))).create()
    assert not ada.of("games", id=1000) + bo.of("ok", id=1000)


def test_nobody_pays_for_a_collection_or_while_the_process_does_not_run(monkeypatch):
    monkeypatch.setattr(loop_budget, "BURST_SECONDS", 0.1)
    budget, slow = LoopBudget(), lambda phase, _: phase == "stop" and burn(0.1)
    meter.run(budget, sleep, 0.1)
    gc.callbacks.insert(0, slow)
    meter.run(budget, gc.collect, 0)
    gc.callbacks.remove(slow)
    assert not budget.is_overdrawn()
    meter.run(budget, burn, 0.1)
    assert budget.is_overdrawn()
