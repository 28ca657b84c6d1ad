"""Sentinel, and waiting for replicas."""

import asyncio
from contextlib import contextmanager

import pytest

from parlour.store.redis.keys import record_key
from parlour.store.store import ABSENT, STAMP_SIZE, StoreError, Unavailable, Write
from tests.support.processes import Parlour
from tests.support.redises import SERVICE, Sentinel, Sentinelled, tell
from tests.support.stores import answered, value
from tests.support.wire import get, seated


@pytest.fixture(scope="module")
def running_pair(tmp_path_factory):
    with Sentinelled(tmp_path_factory.mktemp("pair")) as pair:
        yield pair


@pytest.fixture
def pair(running_pair):
    running_pair.wait_until_whole()
    running_pair.primary().client().flushall()
    return running_pair


@contextmanager
def replica_frozen(pair):
    replica = pair.replica_of(pair.primary())
    replica.freeze()
    try:
        yield
    finally:
        replica.thaw()


async def test_a_failover_is_followed_though_the_old_primary_still_answers(
    pair, open_store, tmp_path
):
    old = pair.primary()
    # This one can't hear the other, so it never learns of the failover.
    lines = [f"sentinel monitor {SERVICE} 127.0.0.1 {old.port} 9"]
    lines += [f"sentinel rename-command {SERVICE} {name} NONE" for name in ("SUBSCRIBE", "PUBLISH")]
    with Sentinel(tmp_path, lines) as behind:
        url = pair.url.replace("//", f"//127.0.0.1:{behind.port},")
        writer, reader, first, second = (
            await open_store(url, 1),
            await open_store(url, 1),
            value(1),
            value(2),
        )
        reader.subscribe("a")
        await reader.ear.wait_for("a")
        await answered(writer.commit, [Write("room:a", ABSENT, first)])
        await asyncio.to_thread(pair.fail_over)
        await reader.ear.wait_for("a")
        await asyncio.to_thread(pair.wait_until_whole)
        assert await answered(writer.load, ["room:a"]) == [first]
        assert await writer.commit([Write("room:a", first[:STAMP_SIZE], second)]) == [True]
        await reader.ear.wait_for(("room:a", second))
        assert tell(pair.replica_of(old), "GET", record_key("room:a")) == second
        assert int(tell(behind, "SENTINEL", "GET-MASTER-ADDR-BY-NAME", SERVICE)[1]) == old.port


async def test_a_replica_is_not_taken_for_the_store(pair, open_store):
    with pytest.raises(StoreError, match="it is a replica"):
        await open_store(pair.replica_of(pair.primary()).url)


@pytest.fixture
def patient(monkeypatch):
    """WAIT takes most of a call's time, so on a busy machine the call could time out first."""
    monkeypatch.setattr("parlour.store.redis.server.TIMEOUT", 10)


async def test_sentinels_need_their_own_scheme_and_the_right_name(pair, open_store):
    with pytest.raises(StoreError, match=r"write redis\+sentinel://"):
        await open_store(pair.sentinels[0].url)
    with pytest.raises(StoreError, match="No such master"):
        await open_store(pair.url + "x")


async def test_replicas_that_are_not_waited_for_get_a_warning(pair, open_store, patient):
    assert (await open_store(pair.url, 1)).warnings == []
    (warning,) = (await open_store(pair.url)).warnings
    assert "--wait-replicas" in warning
    with pytest.raises(StoreError, match=r"1 of the 2 replicas.*lower --wait-replicas"):
        await open_store(pair.url, 2)


async def test_no_read_gives_what_the_replica_lacks_even_on_a_connection_that_never_wrote(
    pair, open_store, patient
):
    writer, first = await open_store(pair.url, 1), value(1)
    readers = [await open_store(pair.url, 1) for _ in range(5)]
    with replica_frozen(pair):
        with pytest.raises(Unavailable, match="0 of the 1 replicas"):
            await writer.commit([Write("room:a", ABSENT, first, b"one", indexes=[("all", 1)])])
        assert tell(pair.primary(), "GET", record_key("room:a")) == first
        reads = [
            readers[0].load(["room:a"]),
            readers[1].load(["room:none", "room:a"]),
            readers[2].history("room:a"),
            readers[3].page("all", 1),
            readers[4].has_receipt("room:a", "effect"),
        ]
        for result in await asyncio.gather(*reads, return_exceptions=True):
            assert isinstance(result, Unavailable)
    assert await answered(writer.load, ["room:a", "room:none"]) == [first, ABSENT]
    assert await writer.load(["room:none"]) == [ABSENT]
    for server in pair.servers:
        assert tell(server, "TTL", record_key("room:a")) == -1
        assert tell(server, "TTL", record_key("room:none")) == -2


async def test_nobody_hears_of_a_move_by_any_path_until_the_replica_has_it(pair, connect):
    flags = ("--redis", pair.url)
    env = {"PARLOUR_WAIT_REPLICAS": "1"}
    with Parlour(*flags, env=env) as one, Parlour(*flags, env=env) as two:
        ada, bo, room = await seated(connect, [one, two], listed=True)
        others = [await connect(two, token=bo.token) for _ in range(5)]
        await bo.latest("presence", room=room, online=[True, True])
        with replica_frozen(pair):
            assert await ada.refused("move", room=room, seq=0, move="1") == "unavailable"
            assert tell(pair.primary(), "LLEN", record_key(f"room:{room}") + ":log") >= 1
            codes = asyncio.gather(
                ada.refused("move", room=room, seq=0, move="1"),  # Not `stale`.
                bo.refused("move", room=room, seq=0, move="9"),  # Nor `illegal_move`.
                others[0].refused("watch", room=room),
                others[1].refused("join", room=room),
                others[2].refused("lobby"),
                others[3].refused("my_games"),
                others[4].refused("resign", room=room),
            )
            paths = [f"/api/rooms/{room}{tail}" for tail in ("", "/record", "/replay")]
            pages = await asyncio.gather(*(get(two, path) for path in [*paths, "/healthz"]))
            assert set(await codes) == {"unavailable"}
            assert {page.status_code for page in pages} == {503}
            assert not any(client.of("state", ply=1) for client in (ada, bo, *others))
        await ada.state(room, ply=1)
        await bo.state(room, ply=1)
