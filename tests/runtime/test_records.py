"""The cache and the commit loop, on a real Redis and with no socket."""

import asyncio

import pytest

from parlour.refusal import Refusal
from parlour.store.redis.keys import channel_of, record_key
from parlour.store.store import Unavailable
from tests.faults.proxy import Proxy
from tests.support.tallies import Tally, add
from tests.support.wire import eventually


def take(amount):
    def decide(tally):
        if tally is None or tally.total < amount:
            raise Refusal("not_allowed", "There is not enough.")
        return add(-amount)(tally)

    return decide


async def test_changes_are_made_in_order_and_each_gets_its_own_value(start_node):
    node = await start_node()
    record = node.tally("a")
    values = await asyncio.gather(*(record.change(add(n)) for n in (1, 2, 3)))
    assert [value.total for value in values] == [1, 3, 6]
    assert (record.version, await record.history()) == (3, (Tally(6), [b"3", b"6"]))
    assert node.log.changes == [(1, True), (3, True), (6, True)]
    del record
    assert not node.records.cache


async def test_nobody_hears_of_a_change_before_the_store_has_it(start_node, redis):
    async with Proxy(redis.port) as proxy:
        node = await start_node(url=f"redis://127.0.0.1:{proxy.port}")
        record = node.tally("a")
        with proxy.stalled():
            change = asyncio.create_task(record.change(add(1)))
            await asyncio.sleep(0.1)
            assert (record.value, node.log.changes, change.done()) == (None, [], False)
        assert await change == Tally(1)


async def test_two_nodes_that_race_lose_no_change(start_node):
    nodes = [await start_node(), await start_node()]
    await asyncio.gather(*(node.tally("a").change(add(1)) for node in nodes for _ in range(20)))
    assert await nodes[0].tally("a").refresh() == Tally(40)


async def test_a_refusal_is_checked_against_the_store_before_it_is_given(start_node):
    one, other = await start_node(), await start_node()
    record = one.tally("a")
    await record.change(add(1))
    await other.tally("a").change(add(5))
    assert await record.change(take(4)) == Tally(2)
    with pytest.raises(Refusal):
        await record.change(take(4))
    assert await record.change(add(1)) == Tally(3)


async def test_a_slow_decision_is_made_again_if_the_value_changed_meanwhile(start_node):
    one, other, seen = await start_node(), await start_node(), []

    async def double(tally):
        seen.append(tally.total)
        if len(seen) == 1:
            await other.tally("a").change(add(1))
        return Tally(2 * tally.total)

    record = one.tally("a")
    await record.change(add(1))
    assert (await record.change(double), seen) == (Tally(4), [1, 2])


async def test_a_lost_answer_is_unavailable_and_the_cache_catches_up(start_node, redis):
    async with Proxy(redis.port) as proxy:
        node = await start_node(url=f"redis://127.0.0.1:{proxy.port}")
        record = node.tally("a")
        await record.change(add(1))
        trap = asyncio.create_task(proxy.drop_a_commits_reply())
        change = asyncio.create_task(record.change(add(1)))
        (await trap).cut()
        with pytest.raises(Unavailable):
            await change
        await eventually(lambda: record.value == Tally(2))


async def test_a_commit_that_is_first_heard_of_as_a_notification_is_ours(start_node, redis):
    async with Proxy(redis.port) as proxy:
        node, other = await start_node(url=f"redis://127.0.0.1:{proxy.port}"), await start_node()
        for each in (node, other):
            each.topics.track(each.tally("a"))
        await node.tally("a").change(add(1))
        await eventually(lambda: redis.client().pubsub_shardnumsub(channel_of("a"))[0][1] == 2)
        trap = asyncio.create_task(proxy.drop_a_commits_reply())
        node.tally("a").submit(add(1), lambda _: None)
        await trap
        await eventually(lambda: len(node.log.changes) == 2 and other.tally("a").value == Tally(2))
        assert (node.log.changes[-1], other.log.changes[-1]) == ((2, True), (2, False))


async def test_a_store_that_comes_back_older_is_believed(start_node, redis):
    node, key = await start_node(), record_key("tally:a")
    record = node.tally("a")
    await record.change(add(1))
    older = redis.client().get(key)
    await record.change(add(1))
    redis.client().set(key, older)
    assert (await record.change(add(10)), node.log.set_backs) == (Tally(11), 1)


async def test_indexes_follow_changed_scores_and_deletions(start_node):
    node = await start_node()
    for name, amount in (("a", 5), ("b", 7), ("a", 5), ("c", 1)):
        await node.tally(name).change(add(amount))
    record = node.tally("c")
    await record.change(lambda _: None)
    assert await node.store.page("totals", 9) == [(10, "tally:a"), (7, "tally:b")]
    assert await node.store.count("records") == 2


def submitted(record, *decisions):
    """The list that each one's answer joins: a total, or a refusal's code."""
    answers = []
    for decide in decisions:
        record.submit(decide, lambda end: answers.append(getattr(end, "code", None) or end.total))
    return answers


async def test_refusals_share_reads_and_a_change_behind_them_waits_for_none(start_node):
    node = await start_node()
    record, loads = node.tally("a"), node.records.loads
    await record.change(add(1))
    await node.heartbeat.beat()
    before = loads.items_sent
    answers = submitted(record, *[take(9)] * 2000)
    await eventually(lambda: len(answers) == 2000)
    assert loads.items_sent - before <= 2

    loads.add = lambda key, callback: None  # From here on no read is answered.
    await node.heartbeat.beat()
    answers = submitted(record, take(9), take(9), add(9))
    await eventually(lambda: len(answers) == 3)
    assert answers == ["not_allowed", "not_allowed", 10]


async def test_a_change_that_a_stale_cache_refused_is_not_overtaken(start_node):
    one, other = await start_node(), await start_node()
    record = one.tally("a")
    await record.change(add(1))
    await other.tally("a").change(add(5))
    answers = submitted(record, take(4), take(9), add(10), take(12))
    await eventually(lambda: len(answers) == 4)
    assert answers == [2, "not_allowed", 12, 0]


async def test_no_refusal_is_given_while_the_store_is_away(start_node, redis):
    async with Proxy(redis.port) as proxy:
        record = (await start_node(url=f"redis://127.0.0.1:{proxy.port}")).tally("a")
        await record.change(add(1))
        with proxy.stalled():
            ends = await asyncio.gather(
                *(record.change(take(9)) for _ in range(3)), return_exceptions=True
            )
    assert [isinstance(end, Unavailable) for end in ends] == [True] * 3
