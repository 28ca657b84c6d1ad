"""Due work."""

from collections import Counter

import pytest

from parlour.runtime.kind import spread
from parlour.store.redis.keys import HEARTBEAT_KEYS, due_key, prefix_of, record_key
from parlour.store.store import ABSENT, Write
from tests.support.nodes import Listener
from tests.support.stores import value
from tests.support.tallies import Tally, stored
from tests.support.wire import eventually

HOUR = 3_600_000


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
        node.records.due_time_set(0)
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
