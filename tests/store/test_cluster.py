"""Redis Cluster while slots move and shards fail."""

import asyncio
import itertools

import pytest
from redis.exceptions import MovedError

from parlour.store.redis.keys import (
    FORMAT_KEY,
    HEARTBEAT_KEYS,
    due_key,
    log_key,
    prefix_of,
    record_key,
)
from parlour.store.store import ABSENT, NEVER, OUTAGE, PartialFailure, Postponed, Unavailable, Write
from tests.support.processes import Parlour
from tests.support.redises import slot_of, tell
from tests.support.stores import answered, value
from tests.support.wire import seated


def topics(fits):
    return (topic for n in itertools.count() if fits(topic := f"t{n}"))


def neighbours(topic, count):
    """Keys in the same bucket."""
    others = topics(lambda other: prefix_of(other) == prefix_of(topic))
    return [f"room:{other}" for other in itertools.islice(others, count)]


async def outcomes(call):
    with pytest.raises(PartialFailure) as caught:
        await call
    return [type(r) if isinstance(r, Unavailable) else r for r in caught.value.results]


async def test_commits_and_notifications_follow_a_slot_through_every_step_of_its_move(
    shards, open_store
):
    writer, reader = await open_store(shards.url), await open_store(shards.url)
    reader.subscribe("a")
    await reader.ear.wait_for("a")
    values = [ABSENT]

    async def commit_and_hear():
        values.append(latest := value(len(values)))
        assert await writer.commit([Write("room:a", values[-2][:16], latest, b"move")]) == [True]
        await reader.ear.wait_for(("room:a", latest))
        assert await reader.history("room:a") == (latest, [b"move"] * (len(values) - 1))

    await commit_and_hear()
    move = shards.begin_move(slot_of("a"))
    await commit_and_hear()
    move.carry(record_key("room:a"))
    torn = Write("room:a", values[-1][:16], value(9), b"torn")
    assert await outcomes(writer.commit([torn])) == [Postponed]
    move.carry(log_key(record_key("room:a")))
    await commit_and_hear()
    move.finish()
    await reader.ear.wait_for("a")
    await commit_and_hear()


async def test_a_redirection_that_moves_a_subscription_is_reported(shards, open_store):
    store = await open_store(shards.url)
    store.subscribe("a")
    await store.ear.wait_for("a")
    before, owner = await store.beat("node"), store._topology.owner(record_key("room:a"))
    host, port = next(server for server in store._primaries() if server is not owner).endpoint
    await asyncio.sleep(0.01)
    store._topology.moved(MovedError(f"{slot_of('a')} {host}:{port}"), owner)
    assert (await store.beat("node")).news_lost > before.news_lost


async def test_in_a_moving_slot_only_what_needs_a_new_key_waits(shards, open_store):
    store, first = await open_store(shards.url), value(1)
    here, there, new = neighbours("a", 3)
    await store.commit([Write(key, ABSENT, first, b"one") for key in (here, there)])
    move = shards.begin_move(slot_of("a"))
    move.carry(record_key(there), log_key(record_key(there)))
    assert await store.load([here, new, there]) == [first, ABSENT, first]
    assert await store.stamps([here, new, there]) == [first[:16], ABSENT, first[:16]]
    assert await store.page("all", 5) == []
    assert await store.claim_due(9, 9) == ([], None)

    creation = Write(new, ABSENT, value(1), b"one", due=5)
    moves = [Write(key, first[:16], value(2), b"two") for key in (here, there)]
    assert await outcomes(store.commit([*moves, creation])) == [True, True, Postponed]
    history = asyncio.create_task(answered(store.history, new))
    await asyncio.to_thread(move.finish)
    assert await history == (ABSENT, [])
    assert await store.commit([creation]) == [True]


async def test_a_set_that_empties_in_a_moving_slot_does_not_stop_a_commit_halfway(
    shards, open_store
):
    store, first, second = await open_store(shards.url), value(1), value(2)
    one, two, three = keys = neighbours("a", 3)
    await store.commit([Write(key, ABSENT, first, b"1", 5 if key == one else None) for key in keys])
    move = shards.begin_move(slot_of("a"))
    for dues in ({one: NEVER, two: 7}, {two: NEVER, three: NEVER}):
        stamps = await store.stamps(list(dues))
        writes = [Write(k, s, second, b"2", dues[k]) for k, s in zip(dues, stamps, strict=True)]
        assert await store.commit(writes) == [True, True]
    move.finish()
    assert await store.history(two) == (second, [b"1", b"2", b"2"])
    assert not tell(move.target, "EXISTS", due_key(prefix_of("a")))


async def test_a_move_waits_for_its_slot_while_other_rooms_play_on(shards, connect):
    with Parlour("--redis", shards.url) as node:
        ada, bo, room = await seated(connect, [node])
        other = room
        while slot_of(other) == slot_of(room):
            other = await bo.create(local=True)
        move = shards.begin_move(slot_of(room))
        first_move = asyncio.create_task(ada.move(room))  # It needs a log, which is a new key.
        try:
            await bo.move(other)
            assert not first_move.done()
        finally:
            await asyncio.to_thread(move.finish)
        assert (await first_move)["ply"] == 1


async def test_a_shard_that_hangs_stops_the_clocks_but_not_the_other_shards(shards, open_store):
    store = await open_store(shards.url)
    timekeeper = shards.owner(tell(shards.servers[0], "CLUSTER", "KEYSLOT", HEARTBEAT_KEYS[0]))
    hung = next(server for server in shards.servers if server is not timekeeper)
    lost = "room:" + next(topics(lambda topic: shards.owner(slot_of(topic)) is hung))
    well = "room:" + next(topics(lambda topic: shards.owner(slot_of(topic)) is not hung))
    first, before = value(1), await store.beat("node")
    hung.freeze()
    try:
        writes = [Write(key, ABSENT, first, due=5) for key in (lost, well)]
        failure, done = await outcomes(store.commit(writes))
        assert (issubclass(failure, Unavailable), done) == (True, True)
        async with asyncio.timeout(1.9):  # Less than a time-out: it is not asked again.
            assert await outcomes(store.load([lost, well])) == [failure, first]
        assert (await store.claim_due(9, 9))[0] == [well]
        for _ in range(2 * OUTAGE // 1000 + 1):
            last = await store.beat("node")
            await asyncio.sleep(0.5)
    finally:
        hung.thaw()
    await answered(store.load, [lost])
    after = [await store.beat("node") for _ in range(2)]
    assert after[-1].now - before.now <= OUTAGE
    assert last.nodes == {"node"}


async def test_a_node_starts_while_a_shard_is_out_and_names_it(shards, open_store):
    keys = (FORMAT_KEY, "{time}")
    needed = [shards.owner(tell(shards.servers[0], "CLUSTER", "KEYSLOT", key)) for key in keys]
    dead = next(server for server in shards.servers if server not in needed)
    dead.kill()
    try:
        store = await open_store(shards.url)
        assert (await store.beat("node")).nodes == {"node"}
        assert any(f"{dead.port} does not answer" in warning for warning in store.warnings)
    finally:
        dead.start()
        shards.wait_until_whole()
