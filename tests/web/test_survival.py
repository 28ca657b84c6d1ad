"""Kills and outages. tests/faults does the same at random, and at length."""

import asyncio

import pytest

from parlour.store.store import OUTAGE
from tests.support.processes import Parlour, Redis, cluster
from tests.support.wire import get, play_out, seated


@pytest.fixture(params=[pytest.param("sqlite", marks=pytest.mark.deep), "redis"])
def processes(request, tmp_path):
    """The server, last; and before it, its Redis if it has one."""
    if request.param == "sqlite":
        with Parlour("--data", tmp_path) as node:
            yield [node]
    else:
        with Redis(tmp_path) as redis, Parlour("--redis", redis.url) as node:
            yield [redis, node]


async def returned(connect, node, room, *clients):
    again = [await connect(node, token=client.token) for client in clients]
    for client in again:
        await client.do("join", room=room)
    return again


async def test_after_a_kill_and_a_long_outage_the_game_goes_on_where_it_stood(processes, connect):
    node = processes[-1]
    ada, bo, room = await seated(connect, [node], clock={"initial": 4, "increment": 60})
    await ada.move(room, "1")
    seen = await bo.move(room, "1")
    for process in reversed(processes):
        process.kill()
    await asyncio.sleep(4.1)
    for process in processes:
        process.start()

    ada, bo = await returned(connect, node, room, ada, bo)
    assert (ada.states[room]["view"], ada.states[room]["ply"]) == (seen["view"], seen["ply"])
    assert (await play_out(room, [ada, bo]))["result"]["reason"] == "finished"


async def test_while_redis_is_frozen_requests_are_unavailable_and_no_time_is_charged(
    tmp_path, connect
):
    with Redis(tmp_path) as redis, Parlour("--redis", redis.url) as node:
        ada, bo, room = await seated(connect, [node], clock={"initial": 3})
        await ada.move(room, "1")
        await bo.move(room, "1")
        redis.freeze()
        assert await bo.refused("create", game="kalah") == "unavailable"
        assert (await get(node, "/healthz")).status_code == 503
        assert (await get(node, f"/api/rooms/{room}")).json()["code"] == "unavailable"
        await bo.do("ping")
        await asyncio.sleep(OUTAGE / 1000)
        redis.thaw()
        assert (await ada.move(room, "3"))["status"] == "playing"
        assert (await get(node, "/healthz")).status_code == 200


async def test_a_dead_nodes_flag_falls_once_and_its_people_are_struck_off(tmp_path, connect):
    with cluster(tmp_path) as running:
        doomed, survivor = running.nodes
        ada, bo, untimed = await seated(connect, running.nodes)
        await bo.latest("presence", online=[True, True])
        await ada.do("seek", game="kalah")
        timed = await ada.create(local=True, clock={"initial": 1})
        await ada.move(timed, "1")
        seen = await ada.move(timed, "1")
        doomed.kill()

        cy = await connect(survivor)
        await cy.do("seek", game="kalah")
        await bo.latest("presence", online=[False, True])
        await cy.do("watch", room=timed)
        state = await cy.state(timed, status="over")
        # One commit holds the clock for the player who was cut off, and one ends the game.
        assert (state["version"], state["result"]["reason"]) == (seen["version"] + 2, "timeout")
        await bo.do("seek", game="kalah")
        assert await bo.latest("paired") == await cy.latest("paired")
        assert bo.states[untimed]["status"] == "playing"


async def test_a_stop_hands_clients_on_and_exits_cleanly(tmp_path, connect):
    with Parlour("--data", tmp_path, "--drain", "1") as node:
        ada = await connect(node)
        assert await asyncio.to_thread(node.terminate) == 0
        await ada.reader
        assert ada.socket.close_code == 1012
        assert "Traceback" not in node.output()


async def test_rooms_expire_by_their_settings(tmp_path, connect):
    second = str(1 / 86400)
    with Parlour(
        "--data", tmp_path, "--keep-finished", second, "--keep-waiting", str(3 / 86400)
    ) as node:
        ada, _, playing = await seated(connect, [node])
        unjoined, finished = await ada.create(), await ada.create(local=True)
        await ada.do("resign", room=finished)
        await ada.latest("gone", room=await ada.create(local=True))
        await ada.until(lambda: ada.of("gone", room=unjoined) and ada.of("gone", room=finished))
        assert await ada.refused("join", room=unjoined) == "no_such_room"
        assert [game["room"] for game in (await ada.do("my_games"))["games"]] == [playing]
