"""Workers, metrics and logs, and that nothing piles up."""

import asyncio
import json
import logging
import os
import signal
from pathlib import Path

import pytest

from parlour.cli.logs import _Lines
from parlour.store.redis.keys import HEARTBEAT_KEYS
from tests.support.processes import Parlour, Redis, free_port
from tests.support.wire import eventually, get, metrics, play_out, seated


async def test_metrics_are_on_their_own_port_and_logs_are_json(tmp_path, connect):
    port = free_port()
    flags = ["--metrics-port", port, "--log-format", "json", "--log-level", "debug"]
    with Parlour("--data", tmp_path, *flags) as server:
        ada, bo, room = await seated(connect, [server])
        await bo.refused("move", room=room, seq=0, move="1")
        last = await play_out(room, [ada, bo])
        found = metrics(port)
        assert (found["moves_total"], found["sockets"], found["rooms"]) == (last["ply"], 2, 1)
        assert (found["errors_total not_your_turn"], found["store_up"]) == (1, 1)
        assert (await get(server, "/metrics")).status_code == 404

        events = [json.loads(line) for line in server.output().splitlines() if line[0] == "{"]
        told = [event["message"] for event in events if event.get("room") == room]
        assert told == ["Room is waiting", "Room is playing", "Room is over"]
        assert ada.token not in server.output()


@pytest.mark.parametrize("as_json", [True, False])
def test_text_in_a_log_stays_on_its_line(as_json):
    record = logging.makeLogRecord({"msg": "a\nb\x1b[2J", "levelname": "INFO", "room": "\u202e\r"})
    assert _Lines(as_json).format(record).isprintable()


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds the workers through /proc")
async def test_workers_share_a_port_and_one_that_dies_is_replaced(tmp_path, connect):
    with Redis(tmp_path) as redis, Parlour("--redis", redis.url, "--workers", 2) as server:
        ada, bo, room = await seated(connect, [server])
        seen = await ada.move(room, "1")
        first = await eventually(lambda: len(server.workers()) == 2 and server.workers())
        for worker in first:
            os.kill(worker, signal.SIGKILL)
        await eventually(lambda: len(server.workers() - first) == 2)

        bo = await connect(server, token=bo.token)
        await bo.do("join", room=room)
        assert bo.states[room] == seen
        assert await asyncio.to_thread(server.terminate) == 0
        assert server.output().count("Parlour is at") == 1
        assert not server.is_ready()


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="finds the workers through /proc")
@pytest.mark.parametrize(
    "stop", [pytest.param(signal.SIGINT, marks=pytest.mark.deep), signal.SIGTERM]
)
async def test_workers_drain_when_all_are_signalled_until_a_second_signal(tmp_path, connect, stop):
    with (
        Redis(tmp_path) as redis,
        Parlour("--redis", redis.url, "--workers", 2, "--drain", 100) as server,
    ):
        await eventually(lambda: redis.client().zcard(HEARTBEAT_KEYS[1]) == 2)
        await connect(server)
        workers = server.workers()
        for pid in (*workers, server.popen.pid):
            os.kill(pid, stop)
        await asyncio.sleep(1.5)
        assert (await get(server, "/healthz")).json()["message"] == "This node is stopping."
        assert await asyncio.to_thread(server.terminate) == 0
        assert not any(Path(f"/proc/{pid}").exists() for pid in workers)


@pytest.mark.parametrize("rooms", [100, pytest.param(2500, marks=pytest.mark.deep)])
async def test_after_rooms_have_come_and_gone_nothing_is_left(tmp_path, connect, rooms):
    port, second = free_port(), 1 / 86400
    flags = ["--metrics-port", port, "--keep-finished", second, "--keep-waiting", 20 * second]
    with Redis(tmp_path) as redis, Parlour("--redis", redis.url, *flags) as server:
        store, memory = redis.client(), []

        def leftovers():
            found = metrics(port)
            held = (found[name] for name in ("sockets", "cached_records", "tasks"))
            return (*held, store.dbsize(), len(store.pubsub_shardchannels()))

        async def visit():
            ada, bo, room = await seated(connect, [server], listed=True)
            await ada.move(room)
            await bo.do("say", room=room, text="Bye")
            await bo.do("resign", room=room)
            await asyncio.gather(ada.close(), bo.close())

        idle = None
        while (now := await eventually(lambda: leftovers()[-1] and leftovers())) != idle:
            idle = now
            await asyncio.sleep(1)  # Tasks of the start may still be running.
        for _ in range(1 if rooms < 1000 else 4):
            for _ in range(rooms // 50):
                await asyncio.gather(*(visit() for _ in range(50)))
            await eventually(lambda: leftovers() == idle)
            memory.append(metrics(port)["process_resident_memory_bytes"] / 2**20)
        print(f"MiB after each {rooms} rooms: {memory}; left each time: {idle}")
        assert memory[-1] < memory[0] + 3
