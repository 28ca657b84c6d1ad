"""Claims, while a node of version 1.0 shares the store."""

import msgspec

from parlour.runtime.writes import stamp_for
from parlour.store.redis.keys import HEARTBEAT_KEYS, record_key
from parlour.store.store import STAMP_SIZE
from tests.support.members import until_true
from tests.support.wire import eventually, seated


async def test_nobody_can_claim_against_a_player_on_the_other_version(two_nodes, connect):
    ada, bo, room = await seated(connect, two_nodes.nodes)
    await bo.close()
    store, chat, nodes = two_nodes.redis.client(), record_key(f"lounge:{room}"), HEARTBEAT_KEYS[1]
    store.zadd(nodes, {"old": (await ada.do("ping"))["now"] + 60_000})
    as_in_1_0 = [{"old": [[bo.player], 0]}, {ada.player: 0}, []]
    store.set(chat, stamp_for(1) + b"\x01" + msgspec.msgpack.encode(as_in_1_0))

    await ada.until(lambda: any(ada.of("presence")[-1]["claim_at"]) if ada.of("presence") else None)
    await ada.wait_for_time(ada.of("presence")[-1]["claim_at"][1] + 500)
    assert await ada.refused("claim", room=room) == "not_allowed"
    # Version 1.0 refuses a chat with more fields, and must read it to grant a claim.
    await eventually(lambda: len(msgspec.msgpack.decode(store.get(chat)[STAMP_SIZE + 1 :])) > 3)

    store.zrem(nodes, "old")

    async def is_granted():
        return (await ada.ask("claim", room=room))["type"] == "ok"

    await until_true(is_granted)
