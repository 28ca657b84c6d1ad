"""An idle record is left alone, until there is reason to think that a notification was lost."""

import asyncio

import pytest

from parlour.runtime import heartbeat, scheduler, sweep
from parlour.store.redis.keys import HEARTBEAT_KEYS, channel_of, record_key
from parlour.store.redis.store import RedisStore
from parlour.store.store import STARTS, Unavailable
from tests.support.stores import value
from tests.support.tallies import Tally, add
from tests.support.wire import eventually


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch):
    monkeypatch.setattr(sweep, "SWEEP_SECONDS", 0.02)
    monkeypatch.setattr(sweep, "STEP_SECONDS", 0.02)
    monkeypatch.setattr(sweep, "IDLE_ROUNDS", 10**6)
    monkeypatch.setattr(scheduler, "BEAT", 50)


@pytest.fixture
async def idle(start_node, redis):
    """A node with an idle record, which has changed without a notification."""
    node = await start_node()
    node.record = record = node.tally("a")
    node.topics.track(record)
    await eventually(lambda: redis.client().pubsub_shardnumsub(channel_of("a"))[0][1])
    await record.change(add(1))
    redis.client().hset(HEARTBEAT_KEYS[0], "news_lost", 0)
    await eventually(lambda: node.heartbeat.news_lost == 0 and record.idle_rounds > 10)
    redis.client().set(record_key(record.key), value(2, b"\x01\x91\x07"))
    record_rounds = record.idle_rounds
    await eventually(lambda: record.idle_rounds > record_rounds + 5)
    assert record.value == Tally(1)
    return node


async def test_an_idle_record_is_compared_in_the_end(idle, monkeypatch):
    monkeypatch.setattr(sweep, "IDLE_ROUNDS", 30)
    await eventually(lambda: idle.record.value == Tally(7))


async def test_a_record_that_has_just_changed_is_compared_in_each_round(idle, redis):
    await idle.record.refresh()
    redis.client().set(record_key("tally:a"), value(3, b"\x01\x91\x08"))
    await eventually(lambda: idle.record.value == Tally(8))


async def test_a_record_is_compared_when_it_is_tracked_on_a_topic_in_use(idle):
    idle.topics.track(idle.record)
    await eventually(lambda: idle.record.value == Tally(7))


async def test_a_record_that_differs_is_read_again_after_a_failure(idle):
    loads = idle.records.loads

    async def fail_once(key):
        del loads.ask
        raise Unavailable("the connection broke")

    loads.ask = fail_once
    idle.records.mark_stale(idle.record.key)
    await eventually(lambda: idle.record.value == Tally(7))


async def test_all_is_compared_when_another_node_loses_its_subscriptions(idle, start_node, redis):
    ours = {one["id"] for one in redis.client().client_list("pubsub")}
    await start_node()
    await eventually(lambda: len(redis.client().client_list("pubsub")) == 2)
    (theirs,) = {one["id"] for one in redis.client().client_list("pubsub")} - ours
    redis.client().client_kill_filter(_id=theirs)
    await eventually(lambda: idle.record.value == Tally(7))


async def test_all_is_compared_when_a_node_falls_silent(idle, redis, monkeypatch):
    monkeypatch.setattr(heartbeat, "SILENT", 200)
    store = RedisStore(redis.url)
    await store.open()
    await store.beat("short-lived")
    await store.close()
    await eventually(lambda: idle.record.value == Tally(7))


async def test_all_is_compared_when_redis_is_emptied(idle, redis):
    redis.client().flushall()
    await eventually(lambda: idle.record.value is None)


@pytest.mark.parametrize("denied", ["spublish", "pubsub"])
async def test_a_writer_whose_acl_denies_a_part_of_notifying_is_heard(
    idle, start_node, redis, denied
):
    client = redis.client()
    client.execute_command("ACL", "SETUSER", denied, "on", ">pw", "~*", "&*", "+@all")
    writer = await start_node(url=redis.url.replace("//", f"//{denied}:pw@"))
    client.execute_command("ACL", "SETUSER", denied, f"-{denied}")
    await writer.tally("a").change(add(1))
    await eventually(lambda: idle.record.value == Tally(8))


async def test_a_node_that_still_thinks_it_is_alone_tells_a_newcomer(start_node, monkeypatch):
    async def no_beat():
        await asyncio.Event().wait()

    first = await start_node()
    await eventually(lambda: STARTS in first.store._subscriber.confirmed)
    await first.tally("a").change(add(1))
    monkeypatch.setattr(first.heartbeat, "beat", no_beat)
    monkeypatch.setattr(first.heartbeat, "is_stale", lambda: False)
    monkeypatch.setattr(sweep, "_worth_comparing", lambda records, keys: ())
    second = await start_node()
    records = [second.tally(name) for name in "ab"]
    for record in records:
        second.topics.track(record)
    await eventually(lambda: records[0].value and not second.records.stale)
    await asyncio.gather(*(first.tally(name).change(add(2)) for name in "ab"))
    assert first.store._is_only_node
    await eventually(lambda: [record.value for record in records] == [Tally(3), Tally(2)])
