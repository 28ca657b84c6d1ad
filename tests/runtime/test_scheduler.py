"""Due work."""

import asyncio
from collections import Counter

import pytest

from parlour.runtime import scheduler
from parlour.runtime.heartbeat import SILENT
from parlour.runtime.kind import spread
from parlour.runtime.scheduler import CLAIMED_AT_ONCE, share_of
from parlour.runtime.tasks import Tasks
from parlour.store.redis.keys import BUCKETS, HEARTBEAT_KEYS, due_key, prefix_of, record_key
from parlour.store.store import ABSENT, Beat, Share, Write
from tests.support.nodes import Listener
from tests.support.stores import value
from tests.support.tallies import Gift, Tally, stored
from tests.support.wire import PATIENCE, eventually

HOUR = 3_600_000


@pytest.mark.parametrize("turns", range(3))
async def test_a_node_stops_though_it_has_just_been_woken(start_node, turns):
    node = await start_node()
    await asyncio.sleep(0.1)  # Its scheduler falls asleep.
    node.records.due_time_set("tally:soon", node.heartbeat.now())
    for _ in range(turns):
        await asyncio.sleep(0)
    _, running = await asyncio.wait([asyncio.create_task(node.tasks.close())], timeout=PATIENCE)
    assert not running


async def test_no_task_outlives_the_stop_though_one_spawns_another_as_it_ends():
    tasks = Tasks()

    async def work():
        try:
            await asyncio.sleep(PATIENCE)
        finally:
            tasks.spawn(asyncio.sleep(PATIENCE))

    tasks.spawn(work())
    await asyncio.sleep(0)
    await tasks.close()
    assert not tasks.running


async def test_an_outage_puts_off_service_time_but_not_the_calendar(start_node, redis):
    node = await start_node()
    soon, unix_soon = node.heartbeat.now() + 1500, node.heartbeat.unix_now() + 1500
    await node.tally("service").change(lambda _: Tally(due=soon))
    await node.tally("calendar").change(lambda _: Tally(calendar=unix_soon))
    redis.client().hincrby(HEARTBEAT_KEYS[0], "service", -HOUR)

    assert await stored(node, "calendar", lambda tally: tally.total) == Tally(100)
    assert node.heartbeat.unix_now() >= unix_soon
    assert (await node.tally("service").refresh()).total == 0
    redis.client().hincrby(HEARTBEAT_KEYS[0], "service", HOUR)
    assert await stored(node, "service", lambda tally: tally.total) == Tally(100)
    assert await node.store.claim_due(2**50, 9, calendar=True) == ([], None)


@pytest.mark.parametrize("key", ["tally:damaged", "later-kind:damaged"])
async def test_a_record_that_cannot_be_read_is_tried_ever_more_rarely(
    start_node, redis, caplog, key
):
    node, due_set = await start_node(), due_key(prefix_of("damaged"))
    await node.store.commit([Write(key, ABSENT, value(1, b"\x07"), due=0)])
    for tries, seconds in enumerate((3, 6, 12, 3), 1):
        node.records.due_time_set(key, 0)
        await eventually(lambda n=tries: len(caplog.records) == n)
        assert caplog.records[-1].retry_seconds == seconds
        await eventually(
            lambda s=seconds: redis.client().zscore(due_set, key) > node.heartbeat.now() + 600 * s
        )
        if seconds == 12:
            redis.client().set(record_key(key), value(2, b"\x07"))
        redis.client().zadd(due_set, {key: 0})


async def test_work_that_was_put_off_is_done_when_someone_follows_the_record(start_node):
    node = await start_node()
    far = Write("tally:a", ABSENT, value(1, b"\x01\x92\x00\x05"), due=node.heartbeat.now() + HOUR)
    await node.store.commit([far])
    record = node.tally("a")
    assert await record.refresh() == Tally(due=5)
    node.topics.follow(record, Listener("ada"))
    await eventually(lambda: record.value == Tally(100))


def test_long_due_times_are_spread_evenly_and_stand_still():
    now, month = 1_800_000_000_000, 720 * HOUR
    times = {f"room{n}": spread(f"room{n}", now, month) for n in range(3000)}
    days = Counter((time - now - 1) // (24 * HOUR) for time in times.values())
    assert sorted(days) == list(range(30))
    assert max(days.values()) < 150
    assert all(spread(name, time - 1, month) == time for name, time in times.items())
    assert all(spread(name, time, month) == time + month for name, time in times.items())


async def test_service_time_that_is_set_back_during_a_tick_delays_no_heartbeat(start_node, redis):
    node = await start_node()
    claim_due, calls = node.store.claim_due, []

    async def set_back_once(*args):
        calls.append(args)
        if len(calls) == 1:
            redis.client().hincrby(HEARTBEAT_KEYS[0], "service", -HOUR)
            await node.heartbeat.beat()
        return await claim_due(*args)

    node.store.claim_due = set_back_once
    await eventually(lambda: len(calls) > 2)


def test_the_due_work_is_dealt_out_whole_and_never_stays_with_one_node():
    firsts = Counter()
    for now in range(10_000, 110_000, 1000):
        last_beats = {"a": now, "b": now - 900, "c": now - 1500, "silent": now - SILENT}
        beat = Beat(now, frozenset(last_beats), last_beats, 0, 0)
        shares = {node: share_of(node, beat) for node in "abc"}
        assert sorted(shares.values()) == [Share(0, 3), Share(1, 3), Share(2, 3)]
        firsts[min(shares, key=shares.get)] += 1
    assert min(firsts[node] for node in "abc") > 20


async def test_eight_nodes_ask_about_a_bucket_once_and_do_each_piece_of_work_once(start_node):
    nodes, asked, done = [await start_node() for _ in range(8)], Counter(), Counter()
    await asyncio.gather(*(node.heartbeat.beat() for node in nodes))
    due = nodes[0].heartbeat.now() + 1500

    def watch(node):
        claim_due, when_due = node.store.claim_due, node.kind.when_due

        async def claim(now, count, calendar, share):
            asked[node] = max(asked[node], share.of)
            return await claim_due(now, count, calendar, share)

        async def work(record_id, value, now):
            done[record_id] += 1
            await when_due(record_id, value, now)

        node.store.claim_due, node.kind.when_due = claim, work

    for node in nodes:
        watch(node)
    names = [str(number) for number in range(300)]
    await asyncio.gather(*(nodes[0].tally(name).change(lambda _: Tally(due=due)) for name in names))
    for name in names:
        await stored(nodes[0], name, lambda tally: tally.total)
    assert done == Counter(names)
    assert set(asked.values()) == {8}


async def test_a_node_does_the_work_that_it_sets_for_soon_whoever_has_that_share(
    start_node, monkeypatch
):
    monkeypatch.setattr(scheduler, "share_of", lambda node, beat: Share(BUCKETS, BUCKETS + 1))
    node, names = await start_node(), [str(number) for number in range(2 * CLAIMED_AT_ONCE + 1)]
    soon = node.heartbeat.now() + 300
    await asyncio.gather(*(node.tally(name).change(lambda _: Tally(due=soon)) for name in names))
    for name in names:
        assert await stored(node, name, lambda tally: tally.total) == Tally(100)
    gift, soon = Gift("giver", "taker", 1), node.heartbeat.now() + 300
    await node.tally("giver").change(lambda _: Tally(due=soon, gift=gift))
    assert (await stored(node, "giver", lambda tally: tally.total)).total == 100


async def test_while_service_time_stands_the_calendar_is_kept_for_a_dead_node_too(
    start_node, redis, monkeypatch
):
    monkeypatch.setattr("parlour.store.redis.store.OUTAGE", -1)
    monkeypatch.setattr(scheduler, "BEAT", 50)
    node, names, done = await start_node(), {str(number) for number in range(20)}, set()

    async def work(record_id, value, unix_now):
        done.add(record_id)

    node.kind.when_calendar_due = work
    await node.store.beat("dead")
    soon = Tally(calendar=node.heartbeat.unix_now() + 500)
    await asyncio.gather(*(node.tally(name).change(lambda _: soon) for name in names))
    redis.client().config_set("maxmemory", 1)
    try:
        await eventually(lambda: done == names)
    finally:
        redis.client().config_set("maxmemory", 0)


async def test_the_shares_cover_each_bucket_once(start_node):
    store, keys = (await start_node()).store, [f"tally:{number}" for number in range(500)]
    await store.commit([Write(key, ABSENT, value(1), due=2**49) for key in keys])
    shares = [(await store.claim_due(2**49, 500, share=Share(at, 7)))[0] for at in range(7)]
    assert sorted(key for share in shares for key in share) == sorted(keys)
    assert max(map(len, shares)) < 100
