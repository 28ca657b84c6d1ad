"""Whatever a request costs the event loop is charged to its address, and slows nobody else."""

import asyncio
import gc
import json
import re
from pathlib import Path
from time import monotonic, perf_counter, sleep, thread_time

import httpx
import pytest
import websockets

from parlour import features
from parlour.features.lobby import listings
from parlour.features.rooms import kind, replaying, views
from parlour.games.registry import GAMES
from parlour.runtime import cached_record, loop_budget
from parlour.runtime.asker import ASKER, CAUSE, Asker, take_turn
from parlour.runtime.batcher import Batcher
from parlour.runtime.loop_budget import LoopBudget, meter
from parlour.runtime.tasks import gather
from parlour.store.sqlite import SqliteStore
from parlour.web import session
from parlour.web.feature import Feature
from parlour.web.limits import HELLO_SECONDS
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
    burns = 0.2

    def __init__(self):
        self.begun, self.release, self.handlers = 0, asyncio.Event(), {AskCostly: self._handle}

    async def _handle(self, request, session):
        self.begun += 1
        await self.release.wait()
        burn(self.burns)


@pytest.fixture
async def served(tmp_path, monkeypatch):
    """One long step overdraws an address for longer than any test runs."""
    monkeypatch.setattr(loop_budget, "LONG_STEP_SECONDS", 0.15)
    monkeypatch.setattr(loop_budget, "HEAVY_STEP_SECONDS", 0.15)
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
            async with httpx.AsyncClient(
                trust_env=False, timeout=60, headers={"X-Forwarded-For": HOG}
            ) as http:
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


def test_heavier_steps_leave_fewer_places():
    def places_after(seconds):
        budget, taken = LoopBudget(), 0
        budget.charge(seconds, perf_counter() + PATIENCE)
        while budget.move_places.has_room():
            budget.move_places.take(taken := taken + 1)
        return taken

    assert [places_after(seconds) for seconds in (0.0002, 0.001, 0.004)] == [8, 2, 1]


@pytest.fixture
def decoded(monkeypatch):
    """The rooms that a list has decoded, one at a time. The first overdraws its asker."""
    plain, decoded = listings.unpack, []

    def costly(*args):
        burn(0 if decoded else 0.2)
        decoded.append(args)
        return plain(*args)

    monkeypatch.setattr(listings, "unpack", costly)
    monkeypatch.setattr(listings, "LOADED_AT_ONCE", 1)
    return decoded


async def test_a_list_of_games_waits_midway_for_its_askers_debt(served, connect, decoded):
    hog = await connect(served, **behind(HOG))
    await hog.create(), await hog.create()
    await hog.socket.send(json.dumps({"type": "my_games"}))
    await eventually(lambda: decoded and served.site.limits.budget(HOG).is_waiting())
    assert len(decoded) == 1


async def test_the_lobby_waits_for_no_debt_of_its_first_asker(served, connect, decoded):
    hog, other = [await connect(served, **behind(address)) for address in (HOG, OTHER)]
    rooms = {await other.create(listed=True) for _ in range(2)}
    await hog.socket.send(json.dumps({"type": "lobby"}))
    await eventually(served.site.limits.budget(HOG).is_overdrawn)
    await other.ask("lobby")
    assert {row["room"] for row in other.of("lobby")[0]["rooms"]} == rooms


async def test_a_hello_that_waits_midway_for_its_turn_is_not_timed_out(served, monkeypatch):
    loads, budget = served.node.records.loads, served.site.limits.budget(HOG)

    async def overdrawing(key, ask=loads.ask):
        budget._paid_at = perf_counter() + loop_budget.BURST_SECONDS / loop_budget.SHARE + 0.3
        return await ask(key)

    async with websockets.connect(f"ws://127.0.0.1:{served.port}/ws", **behind(HOG)) as link:
        monkeypatch.setattr(loads, "ask", overdrawing)
        await link.send(json.dumps({"type": "hello", "token": "a" * 64}))
        await eventually(budget.is_waiting)
        [socket] = served.connections
        socket.keep_alive(monotonic() + HELLO_SECONDS + 1)
        assert json.loads(await link.recv())["type"] == "welcome"


async def test_players_at_a_clock_pass_a_classmates_debt(served, connect, monkeypatch):
    ada, bo, hog = [await connect(served, **behind(HOG)) for _ in range(3)]
    room, untimed = await ada.create(clock={"initial": 60}), await bo.create(local=True)
    await bo.do("join", room=room)
    served.costly.release.set()
    await hog.do("costly")
    assert served.site.limits.budget(HOG).is_overdrawn()

    await ada.socket.send(json.dumps({"type": "my_games", "id": 1000}))
    await ada.socket.send(json.dumps({"type": "rename", "name": "Ida", "id": 1001}))
    await ada.do("ping")
    monkeypatch.setattr(session, "PASS_SECONDS", 10 * PATIENCE)  # Only the first has to wait.
    await ada.do("say", room=room, text="Good luck")
    await ada.do("say", room=room, text="\N{HIRAGANA LETTER A}" * 100)  # It waits undecoded.
    await play_out(room, [ada, bo])
    move = {"type": "move", "room": untimed, "seq": 0, "move": "1", "id": 1000}
    await bo.socket.send(json.dumps(move))
    await eventually(lambda: len(served.site.limits.budget(HOG)._queue or ()) >= 2)
    await (await connect(served, **behind(OTHER))).create()
    assert not ada.of("ok", id=1000) + ada.of("ok", id=1001) + bo.of("ok", id=1000)


async def test_a_move_at_a_clock_passes_a_request_under_way_which_others_wait_for(served, connect):
    ada, bo = await connect(served, **behind(HOG)), await connect(served, **behind(OTHER))
    room = await ada.create(clock={"initial": 60})
    await bo.do("join", room=room)
    for number, request in enumerate(("costly", "my_games"), 1000):
        await ada.socket.send(json.dumps({"type": request, "id": number}))
    await ada.do("resign", room=room)
    assert not ada.of("ok", id=1000) + ada.of("ok", id=1001)
    served.costly.burns = 0
    served.costly.release.set()
    await ada.latest("ok", id=1001)
    assert [answer["id"] for answer in ada.of("ok")[-2:]] == [1000, 1001]


async def test_work_that_is_gathered_is_charged_to_its_address():
    async def payer():
        await asyncio.sleep(0)
        return meter.payer

    budget = LoopBudget()
    assert await meter.run_steps(budget, gather([payer(), payer()])) == [budget, budget]


def test_no_feature_starts_a_task_that_nobody_pays_for_or_holds_a_lock_in_debt():
    unpaid = re.compile(r"asyncio\.gather|create_task|ensure_future|TaskGroup|\bLock\(")
    sources = [*Path(features.__file__).parent.rglob("*.py")]
    assert len(sources) > 50
    assert [source for source in sources if unpaid.search(source.read_text())] == []


async def test_a_call_that_serves_many_waits_for_no_askers_debt():
    async def call(items):
        await take_turn()
        return items

    budget = LoopBudget()
    budget._ready_at += 10 * PATIENCE
    ASKER.set(Asker(budget))
    async with asyncio.timeout(PATIENCE):
        assert await Batcher(call).ask("a") == "a"


async def test_one_addresss_rematches_take_turns_with_anothers(served, connect, monkeypatch):
    hog, other = await connect(served, **behind(HOG)), await connect(served, **behind(OTHER))
    rooms = [(one, await one.create(local=True)) for one in [hog] * 8 + [other]]
    pool, began, dealt = served.node.workers.rules, [], asyncio.Semaphore(0)

    async def deal(work, low_priority):
        began.append(CAUSE.get())
        await dealt.acquire()
        return work()

    monkeypatch.setattr(replaying, "QUICK_PLIES", -1)
    monkeypatch.setattr(pool, "_run", deal)
    for player, room in rooms:
        await player.do("resign", room=room)
        await player.do("offer", room=room, kind="rematch")
    hogs, others = (served.site.limits.budget(address).name for address in (HOG, OTHER))
    await eventually(lambda: others in began)
    assert began.count(hogs) == pool.size
    for _ in rooms:
        dealt.release()
    for player, room in rooms:
        await player.until(lambda p=player, r=room: p.of("state", room=r)[-1].get("rematch"))


def test_an_addresss_two_budgets_share_one_rest_but_no_debt():
    main, now = LoopBudget(), perf_counter()
    main.charge(60.0, now)
    clocks = main.for_clocks()
    clocks.charge(0.0, now)
    assert (main.is_overdrawn(), clocks.is_overdrawn()) == (True, False)
    assert clocks._ready_at == pytest.approx(now + loop_budget.SHARED_REST_SECONDS, abs=0.001)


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
