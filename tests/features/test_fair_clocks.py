"""Our failures are charged to nobody. The mover has 3 s, and each failure lasts longer."""

import asyncio

import pytest

from parlour.store.sqlite import SqliteStore
from tests.support.processes import Parlour, Redis, cluster
from tests.support.sites import serving
from tests.support.wire import get, seated


async def on_the_clock(connect, nodes, seconds=3):
    """Ada, on the first node, is to move."""
    ada, bo, room = await seated(connect, nodes, clock={"initial": seconds})
    await ada.move(room, "1")
    await ada.latest("presence", online=[True, True])
    await bo.move(room, "1")
    await ada.state(room, ply=2)
    return ada, bo, room


async def comes_back_and_moves(connect, node, player, room):
    again = await connect(node, token=player.token)
    await again.do("join", room=room)
    assert (await again.move(room, "3"))["status"] == "playing"


async def held(watcher, room):
    """Waits for Ada's clock to be held, and returns when her flag would now fall."""

    def flag():
        state = watcher.states[room]
        time = state["clock"]["flag_at"][0]
        return state["status"] == "over" or (time > state["moved"] + 9000 and time)

    await watcher.until(flag)
    assert watcher.states[room]["status"] == "playing"
    return flag()


@pytest.mark.parametrize("store", [pytest.param("sqlite", marks=pytest.mark.deep), "redis"])
async def test_after_a_restart_the_clock_waits_for_the_mover(store, tmp_path, connect):
    with Redis(tmp_path / "redis") as redis:
        flags = ["--data", tmp_path] if store == "sqlite" else ["--redis", redis.url]
        with Parlour(*flags) as node:
            ada, bo, room = await on_the_clock(connect, [node])
            node.kill()
            await asyncio.to_thread(node.start)
            bo = await connect(node, token=bo.token)
            await bo.do("join", room=room)
            await held(bo, room)
            await comes_back_and_moves(connect, node, ada, room)


@pytest.mark.parametrize("to_the_end", [False, pytest.param(True, marks=pytest.mark.deep)])
async def test_a_dead_nodes_mover_gets_ten_seconds_and_no_more(tmp_path, connect, to_the_end):
    with cluster(tmp_path) as running:
        _, bo, room = await on_the_clock(connect, running.nodes)
        running.nodes[0].kill()
        moved, flag = bo.states[room]["moved"], await held(bo, room)
        assert moved + 11_000 < flag < moved + 15_000
        if to_the_end:
            assert (await bo.state(room, status="over"))["result"]["winners"] == [1]


async def test_a_draining_nodes_mover_is_waited_for(tmp_path, connect):
    with cluster(tmp_path, "--drain", "2") as running:
        ada, bo, room = await on_the_clock(connect, running.nodes)
        running.nodes[0].popen.terminate()
        await held(bo, room)
        await comes_back_and_moves(connect, running.nodes[1], ada, room)
        clock, now = (await bo.state(room, ply=3))["clock"], (await bo.do("ping"))["now"]
        assert max(filter(None, clock["flag_at"])) <= now + 3000


@pytest.mark.parametrize("frozen", ["node", pytest.param("redis", marks=pytest.mark.deep)])
async def test_stalls_and_short_outages_cost_no_time(frozen, tmp_path, connect):
    with Redis(tmp_path) as redis, Parlour("--redis", redis.url) as node:
        ada, _, room = await on_the_clock(connect, [node])
        process = node if frozen == "node" else redis
        for _ in range(2):
            process.freeze()
            await asyncio.sleep(1.7)
            process.thaw()
            await get(node, "/healthz")
        assert (await ada.move(room, "3"))["status"] == "playing"


async def test_another_node_lets_no_flag_fall_while_the_movers_is_stalled(tmp_path, connect):
    with cluster(tmp_path) as running:
        ada, bo, room = await on_the_clock(connect, running.nodes)
        running.nodes[0].freeze()
        await held(bo, room)
        running.nodes[0].thaw()
        await ada.do("move", room=room, seq=1, move="3")


async def stall(node, seconds):
    node.freeze()
    await asyncio.sleep(seconds)
    node.thaw()
    await get(node, "/healthz")


async def test_one_nodes_stall_does_not_cancel_the_refund_for_anothers(tmp_path, connect):
    with cluster(tmp_path) as running:
        ada, bo, room = await on_the_clock(connect, running.nodes, 60)
        began = ada.states[room]["moved"]
        await stall(running.nodes[0], 1.5)
        await stall(running.nodes[1], 0.5)
        await bo.do("offer", room=room, kind="draw")
        state = await ada.move(room, "3")
        assert state["clock"]["left"][0] >= 60_000 - (state["moved"] - began) + 1400


@pytest.mark.parametrize("failure", ["death", pytest.param("stall", marks=pytest.mark.deep)])
async def test_a_pause_charges_nothing_for_the_movers_failing_node(failure, tmp_path, connect):
    with cluster(tmp_path) as running:
        ada, bo, room = await on_the_clock(connect, running.nodes, 60)
        await ada.do("offer", room=room, kind="pause")
        if failure == "death":
            running.nodes[0].kill()
            await asyncio.sleep(1.5)
        else:
            await stall(running.nodes[0], 1.5)
        await bo.do("accept", room=room, kind="pause")
        state = await bo.state(room, paused=True)
        fair = 60_000 - (state["paused_at"] - state["moved"]) + 1400
        await bo.until(lambda: bo.states[room]["clock"]["left"][0] >= fair)


async def test_a_flag_still_falls_for_someone_who_is_connected_or_has_left(two_nodes, connect):
    for leaves in (False, True):
        ada, bo, room = await seated(connect, two_nodes.nodes, clock={"initial": 1})
        await ada.move(room, "1")
        await bo.move(room, "1")
        if leaves:
            await ada.close()
        assert (await bo.state(room, status="over"))["result"]["reason"] == "timeout"


async def test_a_stream_of_offers_does_not_keep_a_flag_from_falling(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes, clock={"initial": 1})
    await ada.move(room, "1")
    await bo.move(room, "1")
    await ada.close()
    async with asyncio.timeout(30):
        while bo.states[room]["status"] == "playing":
            await bo.ask("offer", room=room, kind="pause")
            await bo.ask("decline", room=room, kind="pause")
    assert bo.states[room]["result"]["reason"] == "timeout"


async def test_a_racer_is_not_charged_for_a_shuffle_that_waits_for_a_worker(tmp_path, connect):
    async with serving(SqliteStore(tmp_path)) as site:
        for feature in site.features:
            feature.start()
        ada, bo, room = await seated(
            connect, [site], game="mahjong", seats=2, clock={"initial": 60}
        )
        await bo.move(room)
        moved = (await ada.move(room))["clock"]["flag_at"]

        async def slowly(work, *args):
            await asyncio.sleep(0.6)
            return work(*args)

        site.node.workers.rules.run = slowly
        await ada.move(room, "shuffle")
        await ada.until(lambda: ada.states[room]["clock"]["flag_at"][0] >= moved[0] + 500)
        assert ada.states[room]["clock"]["flag_at"][1] == moved[1]
