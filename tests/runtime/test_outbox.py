"""Effects, between two nodes."""

import asyncio

from msgspec.structs import replace

from parlour.runtime import backup
from parlour.runtime.effects import envelope_for
from parlour.runtime.outbox import KEPT_AFTER_DELIVERY
from parlour.runtime.paging import keys_in
from parlour.store.redis.keys import HEARTBEAT_KEYS
from tests.support.tallies import Gift, Tally, add, stored


async def give(node, amount, to="b"):
    """Returns the envelope, once the giver has its answer."""
    gift = Gift("a", to, amount)
    await node.tally("a").change(lambda tally: replace(tally or Tally(), gift=gift))
    await stored(node, "a", lambda tally: tally.gift is None)
    return envelope_for(gift, "tally:a", 1, f"tally:{to}")


async def test_an_effect_is_applied_once_however_many_deliver_it(start_node):
    nodes = [await start_node(), await start_node()]
    envelope = await give(nodes[0], 5)
    await asyncio.gather(*(n.records.kinds["outbox"].deliver(envelope) for n in nodes * 3))
    assert await nodes[1].tally("b").refresh() == Tally(5)
    assert (await nodes[1].tally("a").refresh()).answers == (True,)


async def test_a_late_delivery_does_not_make_a_deleted_record_anew(start_node):
    node = await start_node()
    envelope = await give(node, 5)
    await node.tally("b").change(lambda _: None)
    await node.records.kinds["outbox"].deliver(envelope)
    assert await node.tally("b").refresh() is None


async def test_an_effect_that_changed_nothing_is_remembered_too(start_node):
    node = await start_node()
    await node.tally("b").change(add(1))
    assert await node.store.has_receipt("tally:b", (await give(node, 0)).receipt)


async def test_a_sender_hears_that_its_effect_was_refused(start_node):
    node = await start_node()
    await give(node, -1)
    assert (await node.tally("a").refresh()).answers == (False,)
    assert await node.tally("b").refresh() is None


async def test_an_effect_that_was_refused_stays_refused(start_node):
    node = await start_node()
    envelope = await give(node, 0)
    await node.tally("b").change(add(1))
    await node.records.kinds["outbox"].deliver(envelope)
    assert (await node.tally("b").history()) == (Tally(1), [])


async def test_a_delivered_envelope_is_deleted_later(start_node, redis):
    node = await start_node()
    key = (await give(node, 5)).key()
    async with asyncio.timeout(30):
        while not (await node.records.find(key).refresh()).delivered:
            await asyncio.sleep(0.02)
        redis.client().hincrby(HEARTBEAT_KEYS[0], "service", KEPT_AFTER_DELIVERY)
        while await node.store.count("outbox"):
            await asyncio.sleep(0.05)
    assert await node.store.load([key]) == [b""]


async def test_a_backup_that_read_a_receiver_too_early_or_too_late_counts_once(start_node, redis):
    node = await start_node()
    store, kinds, now = node.store, node.records.kinds, node.heartbeat.now()
    await node.tally("b").change(add(1))
    versions = {}

    async def read(keys):
        return (await backup.export_records(store, kinds, keys, now, versions))[0]

    saved = await read(["tally:b"])
    await give(node, 5, "b")
    await give(node, 7, "c")
    await give(node, 8, "deleted")
    await node.tally("deleted").change(lambda _: None)
    saved += await read(["tally:a", "tally:c"])
    await give(node, 9, "b")  # After its sender was read, so the backup must leave it out.
    saved += await read(await anext(keys_in(store, "outbox")))
    envelopes = [record.key for record in saved if record.prefix == "outbox"]
    assert len(envelopes) == 2
    assert backup.catalogues(kinds) == ["records", "outbox"]

    fresh = await start_node(url=f"{redis.url}/1")
    await backup.restore_records(fresh.store, kinds, saved, fresh.heartbeat.now())
    async with asyncio.timeout(30):
        for key in envelopes:
            while not (await fresh.records.find(key).refresh()).delivered:
                await asyncio.sleep(0.02)
    assert [(await fresh.tally(name).refresh()).total for name in "bc"] == [6, 7]
