"""What every store must do."""

import asyncio
import itertools
import time
from random import Random

import pytest

from parlour.store.redis.store import RedisStore
from parlour.store.sqlite import SqliteStore
from parlour.store.store import ABSENT, CLAIM_LEASE, LOG_PART, NEVER, OUTAGE, RANKED, Row, Write
from tests.support.stores import Ear, value


def empty_redis(request):
    if request.param == "cluster":
        return request.getfixturevalue("shards").servers
    server = request.getfixturevalue("redis")
    server.client().flushall()
    return [server]


@pytest.fixture(params=["redis", "cluster"])
def servers(request):
    return empty_redis(request)


@pytest.fixture(params=["sqlite", "redis", "cluster"])
def make_store(request, tmp_path):
    if request.param == "sqlite":
        return lambda: SqliteStore(tmp_path)
    url = empty_redis(request)[0].url
    return lambda: RedisStore(url)


@pytest.fixture
async def store(make_store):
    store = make_store()
    await store.open(Ear())
    yield store
    await store.close()


async def test_a_record_is_created_once(store):
    first, second = value(1), value(1)
    assert await store.commit([Write("room:a", ABSENT, first)]) == [True]
    assert await store.commit([Write("room:a", ABSENT, second)]) == [False]
    assert await store.load(["room:b", "room:a"]) == [ABSENT, first]
    assert await store.stamps(["room:b", "room:a"]) == [ABSENT, first[:16]]


async def test_the_same_version_with_another_tag_is_a_conflict_that_changes_nothing(store):
    first = value(1)
    await store.commit([Write("room:a", ABSENT, first, b"one")])
    rival = Write("room:a", value(1)[:16], value(2), b"two", due=5, indexes=[("all", 1)])
    assert await store.commit([rival, Write("room:b", ABSENT, value(1))]) == [False, True]
    assert await store.history("room:a") == (first, [b"one"])
    assert await store.claim_due(10, 10) == ([], None)
    assert await store.page("all", 10) == []


async def test_of_writers_that_race_exactly_one_wins(store):
    writes = [Write("room:a", ABSENT, value(1), bytes([n])) for n in range(10)]
    results = await asyncio.gather(*(store.commit([write]) for write in writes))
    (winner,) = [write for write, (done,) in zip(writes, results, strict=True) if done]
    assert await store.history("room:a") == (winner.value, [winner.entry])


async def test_the_log_keeps_any_bytes_in_order_and_outlives_the_connection(store, make_store):
    stamp, entries = ABSENT, [b"\0\n=\xff" + bytes([n % 256]) for n in range(300)]
    for version, entry in enumerate([*entries, b""], 1):
        latest = value(version, entry)
        assert await store.commit([Write("room:a", stamp, latest, entry)]) == [True]
        stamp = latest[:16]
    beside = make_store()
    await beside.open()
    assert await beside.history("room:a") == (latest, entries)
    await beside.close()


@pytest.mark.parametrize("length", [LOG_PART, 2 * LOG_PART - 1, 5 * LOG_PART + 7])
async def test_a_long_log_lets_commits_by_and_still_fits_its_value(store, length):
    first, second, log = value(1), value(2), [b"%d" % n for n in range(length)]
    await store.commit([Write("room:a", ABSENT, first, log=log)])
    assert await store.history("room:a") == (first, log)

    async def read_during(write):
        reading = asyncio.create_task(store.history("room:a"))
        await asyncio.sleep(0)
        assert await store.commit([write]) == [True]
        return await reading

    found = await read_during(Write("room:a", first[:16], second, b"more"))
    is_ahead = found == (second, [*log, b"more"])
    assert is_ahead or (length < 3 * LOG_PART and found == (first, log))
    found = await read_during(Write("room:a", second[:16], ABSENT))
    assert found in ((ABSENT, []), (second, [*log, b"more"]))


async def test_deleting_takes_the_log_and_the_due_time_too(store):
    first = value(1)
    await store.commit([Write("room:a", ABSENT, first, b"one", 5, [("all", 1)])])
    assert await store.commit([Write("room:a", first[:16], ABSENT, indexes=[("all", None)])])
    assert await store.history("room:a") == (ABSENT, [])
    assert await store.claim_due(10, 10) == ([], None)
    assert await store.page("all", 10) == []


async def test_a_claim_puts_a_due_time_off_until_its_lease_ends(store):
    now = 1_800_000_000_123
    times = {"room:a": now - 1, "room:b": now, "room:c": now + 7}
    await store.commit([Write(key, ABSENT, value(1), due=due) for key, due in times.items()])
    first, _ = await store.claim_due(now, 1)
    second, soonest = await store.claim_due(now, 9)
    assert (len(first), sorted(first + second), soonest) == (1, ["room:a", "room:b"], now + 7)
    again, _ = await store.claim_due(now + CLAIM_LEASE, 9)
    assert sorted(again) == sorted(times)


async def test_a_due_time_changes_without_a_new_value(store):
    first = value(1)
    await store.commit([Write("room:a", ABSENT, first, due=5)])
    assert await store.commit([Write("room:a", first[:16], None, due=50)]) == [True]
    assert await store.claim_due(10, 9) == ([], 50)
    await store.commit([Write("room:a", first[:16], None, due=NEVER)])
    assert await store.claim_due(99, 9) == ([], None)
    assert await store.load(["room:a"]) == [first]


async def test_an_index_gives_the_highest_scores_however_they_are_spread(store):
    # Keys of one topic share a bucket.
    keys = [f"room:{n}" for n in range(420)] + [f"kind{n}:crowded" for n in range(40)]
    scores = itertools.count(1_800_000_000_000)
    await store.commit([Write(k, ABSENT, value(1), indexes=[("i", next(scores))]) for k in keys])
    for count in (1, 30, 60, 1000):
        assert [row.key for row in await store.page("i", count)] == keys[::-1][:count]


async def test_an_index_has_pages_ranks_and_counts_among_many_equal_scores(store):
    chance = Random(1)
    ids = [f"{chance.choice(['a', 'B', 'é', '-', '名'])}{n}" for n in range(400)]
    rows = [Row(chance.choice([-5, 0, 1500, 2**53]), f"member:{id}") for id in ids]
    rows += [Row(0, f"part:crowded/{n}") for n in range(60)]
    await store.commit([Write(key, ABSENT, value(1), indexes=[("i", n)]) for n, key in rows])
    rows.sort(reverse=True)

    read = []
    while page := await store.page("i", 37, read[-1] if read else None):
        read += page
    assert read == rows
    absent = Row(0, "member:absent")
    assert await store.page("i", 5, absent) == [row for row in rows if row < absent][:5]
    for at in (0, 1, 99, 250, len(rows) - 1):
        assert await store.rank("i", rows[at].key) == at + 1
    assert await store.rank("i", absent.key) is None
    assert [await store.count("i"), await store.count("other")] == [len(rows), 0]
    assert await store.count("i", 1500) == sum(row.score >= 1500 for row in rows)


async def test_ranks_in_a_ranked_index_follow_every_kind_of_change(store):
    chance, index, scores, values = Random(2), f"{RANKED}i", {}, {}

    def any_score():
        edge = chance.choice([-(2**32), 0, 2**8, 2**16, 2**24, 2**32, 2**52])
        return edge + chance.choice([-1, 0, 1, chance.randrange(2 ** chance.randrange(1, 34))])

    for version in range(1, 4):
        writes = []
        for key in (f"m:{n}" for n in chance.sample(range(120), 90)):
            scores[key] = None if chance.random() < 0.2 else any_score()
            stamp, values[key] = values.get(key, ABSENT)[:16], value(version)
            writes.append(Write(key, stamp, values[key], indexes=[(index, scores[key])]))
        assert all(await store.commit(writes))
    await store.erase(erased := next(key for key, score in scores.items() if score))
    rows = [Row(n, key) for key, n in scores.items() if n is not None and key != erased]
    ranks = [await store.rank(index, row.key) for row in sorted(rows, reverse=True)]
    assert ranks == [*range(1, len(rows) + 1)]
    assert await store.count(index) == len(rows)
    assert await store.count(index, 2**16) == sum(row.score >= 2**16 for row in rows)


async def test_a_changed_score_moves_a_key(store):
    first = value(1)
    await store.commit([Write(f"m:{n}", ABSENT, first, indexes=[("i", n)]) for n in range(3)])
    await store.commit([Write("m:0", first[:16], value(2), indexes=[("i", 7)])])
    assert await store.page("i", 9) == [(7, "m:0"), (2, "m:2"), (1, "m:1")]


async def test_the_calendar_is_apart_from_service_time(store):
    first = value(1)
    await store.commit([Write("event:a", ABSENT, first, due=500, calendar=20)])
    assert await store.claim_due(30, 9) == ([], 500)
    assert await store.claim_due(10, 9, calendar=True) == ([], 20)
    assert await store.claim_due(30, 9, calendar=True) == (["event:a"], 30 + CLAIM_LEASE)
    await store.commit([Write("event:a", first[:16], None, calendar=NEVER)])
    assert await store.claim_due(10**6, 9, calendar=True) == ([], None)
    assert (await store.claim_due(500, 9))[0] == ["event:a"]


async def test_writes_alongside_another_happen_only_if_it_does(store):
    def write(topic, expected):
        beside = Write(f"outbox:{topic}/1", ABSENT, value(1), due=0, indexes=[("outbox", 0)])
        return Write(f"room:{topic}", expected, value(1), alongside=[beside])

    writes = [write("a", value(1)[:16]), write("b", ABSENT), write("c", value(1)[:16])]
    assert await store.commit(writes) == [False, True, False]
    stored = await store.load([f"outbox:{topic}/1" for topic in "abc"])
    assert stored == [ABSENT, writes[1].alongside[0].value, ABSENT]
    assert (await store.claim_due(0, 9))[0] == ["outbox:b/1"]
    assert await store.page("outbox", 9) == [(0, "outbox:b/1")]


async def test_a_receipt_refuses_a_second_write_even_after_a_deletion(store):
    first = value(1)
    assert not await store.has_receipt("room:a", "one")
    assert await store.commit([Write("room:a", ABSENT, first, receipt="one")]) == [True]
    assert await store.commit([Write("room:a", first[:16], value(2), receipt="one")]) == [False]
    assert await store.commit([Write("room:a", first[:16], ABSENT)]) == [True]
    assert await store.commit([Write("room:a", ABSENT, first, receipt="one")]) == [False]
    assert await store.commit([Write("room:a", ABSENT, first, receipt="two")]) == [True]
    assert await store.has_receipt("room:a", "one")


async def test_a_dump_is_written_back_whole_and_its_log_goes_on(store):
    first, second, log = value(1), value(2), [b"\xff%d" % n for n in range(300)]
    restored = [Write(f"room:{n}", ABSENT, first, log=log[n:], receipts=["a", "b"]) for n in (0, 1)]
    await store.commit(restored)
    await store.commit([Write("room:1", first[:16], second, b"next", receipt="c")])
    assert await store.dump("room:0") == (first, log, ["a", "b"])
    assert await store.dump("room:1") == (second, [*log[1:], b"next"], ["a", "b", "c"])


async def test_service_time_runs_between_beats_and_stands_through_an_outage(store):
    first = await store.beat("one")
    await asyncio.sleep(0.05)
    second = await store.beat("one")
    assert 50 <= second.now - first.now <= OUTAGE
    await asyncio.sleep(OUTAGE / 1000 + 0.05)
    third = await store.beat("one")
    assert third.now == second.now
    assert second.unix + OUTAGE < third.unix <= time.time() * 1000
    assert second.nodes == {"one"}
    assert (await store.beat("two")).last_beats["one"] == second.now


async def test_redis_tells_other_nodes_of_commits_and_resubscribes_by_itself(servers):
    writer, reader, ear = RedisStore(servers[0].url), RedisStore(servers[0].url), Ear()
    await writer.open(Ear())
    await reader.open(ear)
    reader.subscribe("heard")
    assert await ear.next() == "heard"
    first = value(1, b"a\nb")
    await writer.commit([Write("room:other", ABSENT, first), Write("room:heard", ABSENT, first)])
    assert await ear.next() == ("room:heard", first)

    for server in servers:
        server.client().client_kill_filter(_type="pubsub")
        server.client().script_flush()
    assert await ear.next() == "heard"
    await writer.commit([Write("room:heard", first[:16], ABSENT)])
    assert await ear.next() == ("room:heard", ABSENT)
    await writer.notify("hint:heard", b"word")
    assert await ear.next() == ("hint:heard", b"word")
    await asyncio.gather(writer.close(), reader.close())


async def test_a_write_with_thousands_alongside_is_done_whole(store):
    beside = [Write(f"outbox:a/{n}", ABSENT, value(1)) for n in range(4100)]
    assert await store.commit([Write("room:a", ABSENT, value(1), alongside=beside)]) == [True]
    assert await store.load([beside[-1].key]) == [beside[-1].value]
