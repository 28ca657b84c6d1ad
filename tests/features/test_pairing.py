import asyncio
from contextlib import asynccontextmanager

import pytest
from msgspec import msgpack

from parlour.features.assembly import assemble
from parlour.features.pairing import feature, kind
from parlour.features.pairing.feature import Pairing
from parlour.features.pairing.messages import Seek, Unseek
from parlour.features.pairing.reservations import SEEKS, Reservations
from parlour.features.pairing.waitlist import Match, Seeker, Waitlist
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from parlour.runtime.node import Node
from parlour.runtime.stored import pack
from parlour.store.redis.keys import channel_of, record_key
from parlour.store.redis.store import RedisStore
from parlour.store.sqlite import SqliteStore
from parlour.store.store import ABSENT, Write
from tests.support.nodes import Listener, running
from tests.support.processes import Redis
from tests.support.stores import value
from tests.support.wire import eventually

KALAH, OWARE = "waitlist:kalah-untimed-casual", "waitlist:oware-untimed-casual"


@asynccontextmanager
async def serving(store):
    """A node in this process, whose `ask` hands a request to quick pairing."""
    node = Node(store)
    (pairing,) = [one for one in assemble(node) if isinstance(one, Pairing)]
    node.ask = lambda request, who: pairing.handlers[type(request)](request, who)
    async with running(node):
        pairing.start()
        yield node


@pytest.fixture(params=["sqlite", "redis"])
async def pair(request, tmp_path, monkeypatch):
    """One node on SQLite twice, or two on Redis."""
    monkeypatch.setattr(kind, "CHECKED_EVERY", 200)
    monkeypatch.setattr("parlour.features.pairing.reservations.CHECKED_EVERY", 200)
    if request.param == "sqlite":
        async with serving(SqliteStore(tmp_path)) as node:
            yield node, node
    else:
        with Redis(tmp_path) as redis:
            async with serving(RedisStore(redis.url)) as one, serving(RedisStore(redis.url)) as two:
                await one.heartbeat.beat()
                yield one, two


async def until_gone(node, *keys):
    async with asyncio.timeout(30):
        while any(await node.store.load(keys)):
            await asyncio.sleep(0.02)


def heard(*listeners):
    return [[news["type"] for news in one.heard] for one in listeners]


async def test_a_pairing_that_fails_is_called_off_and_holds_up_no_other(tmp_path, monkeypatch):
    monkeypatch.setattr(GAMES["oware"], "setup", None)
    async with serving(SqliteStore(tmp_path)) as node:
        for game, word in (("oware", "seek_ended"), ("kalah", "paired")):
            seekers = [Listener(game + name) for name in "ab"]
            for seeker in seekers:
                await node.ask(Seek(game), seeker)
            await eventually(lambda waiting=seekers: all(seeker.heard for seeker in waiting))
            assert heard(*seekers) == [[word]] * 2


def test_a_listed_room_is_asked_for_each_seeker_who_tries_it():
    first, second = (Seeker(name, "node", name, name, "kalah", None, 2) for name in "ab")
    old = Waitlist(matches=(Match("room", (first,), announced=True, is_listed=True),))
    new = Waitlist(matches=(Match("room", (second,), is_listed=True),))
    effects = kind.WaitlistKind(None, None).effects
    assert [effect.seat.player for effect in effects("pool", old, new)] == ["b"]
    assert list(effects("pool", new, new)) == []


@pytest.mark.parametrize("reserved_first", [True, False])
async def test_a_stalled_seek_and_one_in_another_pool_are_not_both_paired(
    pair, monkeypatch, reserved_first
):
    (one, two), take = pair, Reservations.take
    stalled, go_on = asyncio.Event(), asyncio.Event()

    async def stall():
        stalled.set()
        await go_on.wait()

    async def take_slowly(self, seeker, withdraw):
        if seeker.name == "Slow" and not reserved_first:
            await stall()
        await take(self, seeker, withdraw)
        if seeker.name == "Slow" and reserved_first:
            await stall()

    monkeypatch.setattr(Reservations, "take", take_slowly)
    slow, quick, bo, cy = Listener("ada", "Slow"), Listener("ada"), Listener("bo"), Listener("cy")
    await two.ask(Seek("kalah"), bo)
    seeking = asyncio.create_task(one.ask(Seek("kalah"), slow))
    await stalled.wait()
    await two.ask(Seek("oware"), quick)
    go_on.set()
    await seeking
    await one.ask(Seek("oware"), cy)
    await eventually(lambda: slow.heard and quick.heard and (bo.heard or cy.heard))
    ended, paired = ["seek_ended"], ["paired"]
    expected = [ended, [], paired, paired] if reserved_first else [paired, paired, ended, []]
    assert heard(slow, bo, quick, cy) == expected


@pytest.mark.parametrize("same_socket", [True, False])
async def test_no_change_of_pool_is_taken_while_a_pairing_lands(pair, monkeypatch, same_socket):
    (one, two), opening, go_on = pair, asyncio.Event(), asyncio.Event()
    rooms = type(one.records.kinds["room"])
    set_up = rooms.set_up

    async def set_up_slowly(self, plan):
        opening.set()
        await go_on.wait()
        return await set_up(self, plan)

    monkeypatch.setattr(rooms, "set_up", set_up_slowly)
    ada, bo = Listener("ada"), Listener("bo")
    await one.ask(Seek("kalah"), ada)
    await two.ask(Seek("kalah"), bo)
    await opening.wait()
    node, tab = (one, ada) if same_socket else (two, Listener("ada"))
    with pytest.raises(Refusal, match="just been paired"):
        await node.ask(Seek("oware"), tab)
    go_on.set()
    await until_gone(one, KALAH, OWARE, "reservation:ada", "reservation:bo")
    assert heard(ada, bo) == [["paired"]] * 2


async def test_the_cap_on_all_seeks_counts_every_pool_and_node(pair, monkeypatch):
    monkeypatch.setattr(feature, "MAX_SEEKS", 2)
    (one, two), ada, bo, cy = pair, Listener("ada"), Listener("bo"), Listener("cy")
    await one.ask(Seek("kalah"), ada)
    await two.ask(Seek("oware"), bo)
    with pytest.raises(Refusal, match="Too many people"):
        await one.ask(Seek("reversi"), cy)
    await two.ask(Seek("reversi"), Listener("ada"))
    await two.ask(Unseek(), bo)
    await until_gone(one, KALAH, OWARE, "reservation:bo")
    await one.ask(Seek("kalah"), cy)
    await eventually(lambda: ada.heard)
    assert (heard(ada), await one.store.count(SEEKS)) == ([["seek_ended"]], 2)


@pytest.mark.parametrize("is_alive", [True, False])
async def test_a_seek_that_no_node_knows_of_goes_from_a_pool_that_none_follows(pair, is_alive):
    one, two = pair
    node = two.heartbeat.node if is_alive else "dead"
    seeker = Seeker("ticket", node, "ada", "Ada", "kalah", None, 2)
    await one.records.find(KALAH).change(lambda _: Waitlist((seeker,)))
    await one.records.kinds["reservation"].take(seeker, None)
    await until_gone(one, KALAH, "reservation:ada")
    assert await one.store.count(SEEKS) == 0


async def test_a_late_notification_from_before_a_deletion_ends_no_seek(pair):
    (one, two), ada, bo = pair, Listener("ada"), Listener("bo")
    await one.ask(Seek("kalah"), ada)
    earlier = Seeker("ticket", two.heartbeat.node + "x", "cy", "Cy", "kalah", None, 2)
    one.topics.notified(KALAH, value(99, pack(Waitlist((earlier,)))))
    await two.ask(Seek("kalah"), bo)
    await eventually(lambda: ada.heard and bo.heard)
    assert heard(ada, bo) == [["paired"]] * 2


@pytest.mark.parametrize("under_way", [True, False])
async def test_the_one_waitlist_of_version_1_is_deleted_once_its_nodes_are_gone(
    tmp_path, under_way
):
    seeks = [[name, "dead", name, name, "kalah", None, 2] for name in "abc"]
    left = [seeks[:1], [["r" * 16, seeks[1:], False]] if under_way else []]
    stored = value(7, b"\x01" + msgpack.encode(left))
    await (store := SqliteStore(tmp_path)).open()
    await store.commit([Write("waitlist:pairing", ABSENT, stored, due=0 if under_way else None)])
    await store.close()
    async with serving(SqliteStore(tmp_path)) as node:
        await until_gone(node, "waitlist:pairing")
        assert await node.store.claim_due(2**50, 1) == ([], None)


async def test_only_nodes_with_a_seeker_follow_a_pool_and_an_empty_one_goes(two_nodes, connect):
    wish, pool = {"game": "oware", "clock": {"initial": 311}}, "oware-311+0-casual"
    ada, bo = [await connect(node) for node in two_nodes.nodes]
    keys = [record_key(key) for key in (f"waitlist:{pool}", f"reservation:{ada.player}")]
    with two_nodes.redis.client() as redis:

        def followers_and_records():
            listening = redis.execute_command("PUBSUB", "SHARDNUMSUB", channel_of(pool))
            return listening[1], redis.exists(*keys)

        await bo.do("lobby")
        await ada.do("seek", **wish)
        await bo.until(lambda: ada.player in [s["player"] for s in bo.of("seeks")[-1]["seeks"]])
        await eventually(lambda: followers_and_records() == (1, 2))
        await bo.do("seek", **wish)
        assert await ada.latest("paired") == await bo.latest("paired")
        await eventually(lambda: followers_and_records() == (0, 0))


async def test_of_a_players_seeks_at_once_in_many_pools_one_stands(nodes, connect):
    ada = await connect(nodes[0])
    tabs = [await connect(nodes[n % 2], token=ada.token) for n in range(6)]
    wishes = [{"game": "oware", "clock": {"initial": 320 + n // 2 + n % 2}} for n in range(6)]
    await asyncio.gather(*(tab.do("seek", **wish) for tab, wish in zip(tabs, wishes, strict=True)))
    await eventually(lambda: sum(len(tab.of("seek_ended")) for tab in tabs) == 5)
    for seconds in range(320, 324):
        await (await connect(nodes[0])).do("seek", game="oware", clock={"initial": seconds})
    (standing,) = [tab for tab in tabs if not tab.of("seek_ended")]
    room = (await standing.latest("paired"))["room"]
    assert [game["room"] for game in (await ada.do("my_games"))["games"]] == [room]


async def test_a_host_is_given_one_game_whichever_pools_their_rooms_and_seek_are_in(nodes, connect):
    wishes = [{"game": "oware", "clock": {"initial": 330 + n}} for n in range(2)]
    host, *seekers = [await connect(nodes[n % 2]) for n in range(3)]
    await host.do("seek", game="oware", clock={"initial": 339})
    rooms = [await host.create(listed=True, **wish) for wish in wishes]
    for seeker, wish in zip(seekers, wishes, strict=True):
        await seeker.do("seek", **wish)
    await asyncio.sleep(0.2)
    assert not any(seeker.of("paired") for seeker in seekers)
    await host.do("unseek")
    await eventually(lambda: any(seeker.of("paired") for seeker in seekers))
    await asyncio.sleep(1.1)  # The other pool tries again each second.
    assert sorted(host.states[room]["status"] for room in rooms) == ["playing", "waiting"]
