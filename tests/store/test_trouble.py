"""A store that is full, gone or restricted: what players get, and what the host is told."""

import asyncio
import re
import resource
import shutil
import sys
from contextlib import suppress

import pytest

from parlour.store import problems
from parlour.store.redis.keys import channel_of
from parlour.store.sqlite import SqliteStore
from parlour.store.store import ABSENT, STAMP_SIZE, STARTS, PartialFailure, Unavailable, Write
from tests.support.processes import Parlour, Redis, free_port, run_parlour
from tests.support.redises import tell
from tests.support.stores import PATIENCE, Ear, value
from tests.support.wire import eventually, get, metrics, seated


async def refuse_moves(player, room):
    for _ in range(5):
        assert await player.refused("move", room=room, seq=0, move="1") == "unavailable"


async def assert_told(server, port, problem, status=503):
    """Once in the log however many requests failed, at /healthz, and in the metrics."""
    health = await get(server, "/healthz")
    assert (health.status_code, problem.cure in health.text) == (status, True)
    assert server.output().count(str(problem)) == 1
    assert metrics(port)[f"store_problem {problem.name}"] == 1


async def test_a_full_redis_can_be_read_and_emptied(tmp_path, connect):
    port = free_port()
    with Redis(tmp_path) as redis:
        with Parlour("--redis", redis.url) as first:
            ada, _, room = await seated(connect, [first])
            spare = await ada.create()
        tell(redis, "CONFIG", "SET", "maxmemory", "1")
        flags = ("--redis", redis.url)
        with Parlour(*flags, "--metrics-port", port, health="/healthz?read_only=true") as server:
            ada = await connect(server, token=ada.token)
            await ada.do("join", room=room)
            await refuse_moves(ada, room)
            await assert_told(server, port, problems.MEMORY_FULL)
            assert metrics(port)["store_bytes"] > metrics(port)["store_free_bytes"] == 0
            sizes = re.compile(r"it uses [\d.]+[KM], and its 'maxmemory' is 1B")
            assert sizes.search(server.output())
            classic = await get(server, "/mancala/api/v1/create-game")
            assert classic.status_code == 503
            assert classic.json()["errorMessage"].startswith(problems.MEMORY_FULL.cause)

            assert run_parlour("backup", tmp_path / "b.gz", *flags).stdout.endswith(": 2\n")
            assert run_parlour("rooms", "delete", spare, *flags).returncode == 0
            assert run_parlour("rooms", "list", *flags).stdout.split()[::7] == [room]
            refused = run_parlour("restore", tmp_path / "b.gz", *flags)
            assert (refused.returncode, problems.MEMORY_FULL.cure in refused.stderr) == (1, True)
            assert sizes.search(refused.stderr)

            tell(redis, "CONFIG", "SET", "maxmemory", "0")
            assert (await ada.move(room))["ply"] == 1
            await eventually(lambda: "The store has recovered" in server.output())
            assert (await get(server, "/healthz")).json() == {"status": "ok"}


async def test_a_full_redis_takes_the_deletions_of_a_mixed_batch(tmp_path, open_store):
    with Redis(tmp_path) as redis:
        store, old = await open_store(redis.url), value(1)
        await store.commit([Write("room:old", ABSENT, old)])
        tell(redis, "CONFIG", "SET", "maxmemory", "1")
        with pytest.raises(PartialFailure) as caught:
            await store.commit([Write("room:a", ABSENT, old), Write("room:old", old[:16], ABSENT)])
        assert caught.value.results[1] is True
        assert await store.load(["room:a", "room:old"]) == [ABSENT, ABSENT]


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_full_disk_is_named_and_play_goes_on_afterwards(tmp_path, connect):
    port = free_port()
    with Parlour("--data", tmp_path, "--metrics-port", port) as server:
        ada, _, room = await seated(connect, [server])
        assert metrics(port)["store_bytes"] > 50_000
        # This is less than the write-ahead log has already, and enough for the server's own log.
        before = resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, (4000, before[1]))
        await refuse_moves(ada, room)
        await assert_told(server, port, problems.DISK_FULL)
        resource.prlimit(server.popen.pid, resource.RLIMIT_FSIZE, before)
        assert (await ada.move(room))["ply"] == 1


async def test_no_move_is_acknowledged_into_a_deleted_folder(tmp_path, connect):
    port = free_port()
    with Parlour("--data", tmp_path / "data", "--metrics-port", port) as server:
        ada, _, room = await seated(connect, [server])
        shutil.rmtree(tmp_path / "data")
        await refuse_moves(ada, room)
        await assert_told(server, port, problems.FILE_GONE)
        assert str(tmp_path) not in (await get(server, "/healthz")).text
        assert (await get(server, f"/api/rooms/{room}/record")).json()["moves"] == []


@pytest.fixture
async def embedded(tmp_path):
    """A server's store that has been through a checkpoint. `older` is its file from before that."""
    store = SqliteStore(tmp_path / "data")
    await store.open(Ear())
    shutil.copy(store.place, tmp_path / "older")
    await store.beat("node")
    await store.commit([Write("room:large", ABSENT, value(1, bytes(5_000_000)))])
    yield store
    await store.close()


@pytest.mark.parametrize(
    "mishap",
    [
        lambda file, older: file.unlink(),
        lambda file, older: file.with_name(f"{file.name}-wal").unlink(),
        lambda file, older: older.replace(file),
        lambda file, older: shutil.copy(older, file),
        lambda file, older: file.write_bytes(b""),
    ],
    ids=["deleted", "log deleted", "renamed over", "copied over", "emptied"],
)
async def test_a_file_that_is_no_longer_ours_takes_no_commit(embedded, tmp_path, mishap):
    mishap(tmp_path / "data" / "parlour.sqlite3", tmp_path / "older")
    with pytest.raises(Unavailable):
        await embedded.commit([Write("room:a", ABSENT, value(1))])
    assert embedded.problems.latest is problems.FILE_GONE


async def test_a_touch_a_commands_checkpoint_and_a_move_back_do_no_harm(embedded, tmp_path):
    (tmp_path / "data" / "parlour.sqlite3").touch()
    await embedded.beat("node")
    command = SqliteStore(tmp_path / "data")
    await command.open()
    for name in "ab":
        await command.beat(name)
        await command.commit([Write(f"room:{name}", ABSENT, value(1, bytes(5_000_000)))])
        await embedded.commit([Write(f"chat:{name}", ABSENT, value(1))])
    await command.close()
    assert not embedded.problems.last_seen

    (tmp_path / "data").rename(tmp_path / "elsewhere")
    with pytest.raises(Unavailable):
        await embedded.commit([Write("room:c", ABSENT, value(1))])
    (tmp_path / "elsewhere").rename(tmp_path / "data")
    assert await embedded.commit([Write("room:c", ABSENT, value(1))]) == [True]


def user_url(redis, *rights):
    tell(redis, "ACL", "SETUSER", "ada", "reset", "on", ">pw", "~parlour:*", "+@all", *rights)
    return redis.url.replace("//", "//ada:pw@")


async def test_an_acl_without_channels_is_named_and_moves_are_still_whole(
    redis, connect, open_store
):
    port, url = free_port(), user_url(redis, "resetchannels")
    with Parlour("--redis", url, "--metrics-port", port) as server:
        await eventually(lambda: "no_notifications" in server.output())
        await assert_told(server, port, problems.NO_NOTIFICATIONS, status=200)

    writer, listener, first = await open_store(url), await open_store(redis.url), value(1)
    listener.subscribe("acl")
    await listener.ear.wait_for("acl")
    assert await writer.commit([Write("room:acl", ABSENT, first, b"one")]) == [True]
    assert await writer.history("room:acl") == (first, [b"one"])


@pytest.mark.parametrize("denial", ["resetchannels", "-@pubsub"])
async def test_an_acl_that_stops_notifications_is_one_problem(redis, open_store, denial):
    store = await open_store(user_url(redis, "allchannels", denial))
    store.subscribe("acl")
    await eventually(lambda: store.problems.last_seen)
    with pytest.raises(Unavailable):
        await store.notify("room:acl", b"")
    with suppress(Unavailable):
        await store.have_subscribers(["acl"])
    assert list(store.problems.last_seen) == [problems.NO_NOTIFICATIONS]


async def test_a_command_that_the_acl_denies_is_named(redis, open_store):
    store = await open_store(user_url(redis, "-lrange", "-mget"))
    for call in (store.history("room:a"), store.load(["room:a"])):
        with pytest.raises(Unavailable):
            await call
    assert list(store.problems.last_seen) == [problems.NO_PERMISSION]


@pytest.mark.parametrize(
    "denied", ["mset", "rpush", "del", "zadd", "sadd", "sismember", "persist", "pexpire"]
)
async def test_a_denied_command_leaves_no_receipt_or_deletion_behind(redis, open_store, denied):
    admin, first = await open_store(redis.url), value(1)
    store = await open_store(user_url(redis, "allchannels", f"-{denied}"))
    old, new, last = (f"room:{denied}-{name}" for name in ("old", "new", "last"))
    await admin.commit([Write(old, ABSENT, first)])
    deletion = Write(old, first[:STAMP_SIZE], ABSENT)
    effect = Write(new, ABSENT, first, receipt="result")
    move = Write(f"room:{denied}-move", ABSENT, first, b"one")
    for batch in ([deletion, effect], [effect, deletion], [move, effect]):
        with pytest.raises(Unavailable):
            await store.commit([*batch, Write(last, ABSENT, first, b"one", due=5)])
        assert await admin.load([old, new, last]) == [first, ABSENT, ABSENT]
        assert not await admin.has_receipt(new, "result")
        assert await admin.history(move.key) == (ABSENT, [])
    assert list(store.problems.last_seen) == [problems.NO_PERMISSION]


async def test_nobody_hears_of_a_write_whose_script_fails_before_it_is_stored(redis, open_store):
    writer = await open_store(user_url(redis, "allchannels", "-rpush"))
    listener = await open_store(redis.url)
    listener.subscribe("half")
    await listener.ear.wait_for("half")
    batch = [Write("room:half", ABSENT, value(1)), Write("room:rest", ABSENT, value(1), b"one")]
    with pytest.raises(Unavailable):
        await writer.commit(batch)
    await writer.notify("hint:half", b"later")
    assert await writer.load(["room:half"]) == [ABSENT]
    assert await listener.ear.next() == ("hint:half", b"later")


async def test_a_commit_that_its_nodes_unsubscription_overtakes_is_still_heard(redis, open_store):
    writer, listener, stored = await open_store(redis.url), await open_store(redis.url), value(1)
    for store in (writer, listener):
        store.subscribe("left")
        await store.ear.wait_for("left")
    run = writer._runner.run

    async def run_after_leaving(*args, **options):
        writer._runner.run = run
        writer.unsubscribe("left")
        await eventually(lambda: redis.client().pubsub_shardnumsub(channel_of("left"))[0][1] == 1)
        return await run(*args, **options)

    writer._runner.run = run_after_leaving
    assert await writer.commit([Write("room:left", ABSENT, stored)]) == [True]
    assert await listener.ear.next() == ("room:left", stored)


async def test_a_lone_node_tells_a_newcomer_just_what_it_has_stored(redis, open_store):
    url = f"{redis.url}/7"  # No other test's node has sent a beat there.
    writer, newcomer, stored = await open_store(url), await open_store(url), value(1)
    await writer.beat("writer")
    await writer.commit([Write("gone:lone", ABSENT, stored)])
    for store, topic in ((writer, STARTS), (newcomer, STARTS), (newcomer, "lone")):
        store.subscribe(topic)
        await store.ear.wait_for(topic)
    batch = [
        Write("refused:lone", stored[:STAMP_SIZE], value(2)),
        Write("kept:lone", ABSENT, None, due=5),
        Write("room:lone", ABSENT, stored, b"three", log=[b"one", b"two"], receipt="paid"),
        Write("gone:lone", stored[:STAMP_SIZE], ABSENT),
    ]
    assert await writer.commit(batch) == [False, True, True, True]
    assert writer._is_only_node
    assert await writer.dump("room:lone") == (stored, [b"one", b"two", b"three"], ["paid"])
    heard = [await newcomer.ear.next(), await newcomer.ear.next()]
    assert heard == [("room:lone", stored), ("gone:lone", ABSENT)]


async def test_an_empty_batch_waits_for_no_reply(redis, open_store, monkeypatch):
    store = await open_store(redis.url)
    monkeypatch.setattr("parlour.store.redis.server.TIMEOUT", 1000)
    async with asyncio.timeout(PATIENCE):
        assert await store.commit([]) == []


async def test_sites_in_two_databases_of_one_redis_do_not_hear_each_other(redis, open_store):
    mine, neighbour, listener = [await open_store(f"{redis.url}/{db}") for db in (1, 2, 1)]
    listener.subscribe("a")
    await listener.ear.wait_for("a")
    for store, text in ((neighbour, b"theirs"), (mine, b"ours")):
        stored = value(1, text)
        await store.commit([Write("room:a", ABSENT, stored)])
        await store.notify("hint:a", text)
    heard = [await listener.ear.next(), await listener.ear.next()]
    assert heard == [("room:a", stored), ("hint:a", b"ours")]
    assert channel_of("a") == "parlour:{3}:a"


async def test_sqlite_syncs_each_commit_past_the_drives_cache(tmp_path):
    await (store := SqliteStore(tmp_path)).open()
    query = "SELECT synchronous FROM pragma_synchronous UNION ALL SELECT * FROM pragma_fullfsync"
    assert await store._read(lambda tables: tables.column(query)) == [2, 1]  # FULL, and on.
    await store.close()
