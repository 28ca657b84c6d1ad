"""A bot's turn is a due time in the store, so no death of a process loses it."""

import asyncio
import os
import signal
from pathlib import Path

import pytest

from parlour.games.registry import GAMES
from parlour.runtime.workers import Pool
from parlour.store.sqlite import SqliteStore
from tests.support.processes import Parlour, cluster
from tests.support.sites import serving
from tests.support.wire import PATIENCE, eventually, get


async def against_a_bot(player, level, game="kalah", **fields):
    room = await player.create(game, **fields)
    await player.do("add_bot", room=room, level=level)
    return room


async def workers_of(server):
    """The ids of a node's worker processes, once it has any."""
    if not Path("/proc/self/task").exists():
        pytest.skip("finding a process's children needs /proc")
    return await eventually(server.workers)


async def test_a_bot_moves_although_its_worker_is_killed_in_mid_thought(tmp_path, connect):
    with Parlour("--data", tmp_path) as server:
        ada = await connect(server)
        room = await against_a_bot(ada, 5, "oware", seat=1)
        (first,) = await workers_of(server)
        os.kill(first, signal.SIGKILL)
        await ada.state(room, ply=1)
        assert first not in await workers_of(server)
        assert "first legal move" not in server.output()


async def test_another_node_takes_over_the_turn_of_a_node_that_is_killed(tmp_path, connect):
    with cluster(tmp_path) as running:
        doomed, heir = running.nodes
        heir.kill()
        ada = await connect(doomed)
        room = await against_a_bot(ada, 5, "reversi", seat=1)
        await workers_of(doomed)  # So it has claimed the turn, and is thinking.
        doomed.kill()

        ada = await connect(heir.start(), token=ada.token)
        await ada.do("join", room=room)
        await ada.move(room)
        await ada.state(room, ply=3)
        record = (await get(heir, f"/api/rooms/{room}/record")).json()
        assert [made["seat"] for made in record["moves"]] == [0, 1, 0]


async def test_a_bot_thinks_less_when_it_is_short_of_time(tmp_path, connect, monkeypatch):
    allowed = []

    async def think(choose, game, state, seat, level, seconds, seed):
        allowed.append(seconds)
        return GAMES[game].legal(state, seat)[0]

    async with serving(SqliteStore(tmp_path)) as served:
        monkeypatch.setattr(served.node.workers.thinking, "run", think)
        ada = await connect(served)
        for initial in (20, 600):
            room = await against_a_bot(ada, 5, "reversi", clock={"initial": initial})
            for _ in range(2):  # A clock runs from its seat's second move.
                await ada.move(room)
            await ada.state(room, ply=4)
    assert 0 < allowed[1] <= 20 / 40 < allowed[3]


@pytest.mark.deep  # A busy machine starves the worker, which gives way to everything else.
async def test_a_bot_heeds_its_clock(server, connect):
    """At its usual second a move, level 5 would lose this on time."""
    ada = await connect(server)
    room = await against_a_bot(ada, 5, "reversi", clock={"initial": 8, "increment": 0})
    state = await ada.state(room, status="playing")
    while state["status"] == "playing":
        if state["to_move"] == [0]:
            await ada.move(room)
        await ada.until(lambda s=state: ada.states[room]["version"] > s["version"])
        state = ada.states[room]
    assert state["result"]["reason"] == "finished"
    assert state["seats"][1]["seq"] > 12


async def test_a_review_gives_way_to_every_bot_that_waits():
    pool, finished = Pool(1, niceness=0, time_limit=PATIENCE), []

    async def ask(run, name):
        finished.append(await run(str, name))

    try:
        order = [(pool.run, "first"), (pool.run_when_idle, "review"), (pool.run, "bot")]
        await asyncio.gather(*(ask(run, name) for run, name in order))
    finally:
        pool.close()
    assert finished == ["first", "bot", "review"]
