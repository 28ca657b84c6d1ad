"""A node can hear of its own commit before the store's answer comes."""

import asyncio

from parlour.features.rooms import play
from parlour.features.rooms.room import Seat
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import new_saved_game
from parlour.live.node import Node
from parlour.live.schedule import Timing
from parlour.store.redis.keys import channel_of
from parlour.store.redis.store import RedisStore
from tests.faults.proxy import Proxy
from tests.support.processes import Redis
from tests.support.stores import Ear

ROOM = "r" * 16


async def test_a_commit_that_is_first_heard_of_as_a_notification_is_still_announced(tmp_path):
    with Redis(tmp_path) as redis:
        async with Proxy(redis.port) as proxy:
            node = Node(RedisStore(f"redis://127.0.0.1:{proxy.port}"), Timing())
            other, ear = RedisStore(redis.url), Ear()
            await node.start()
            await other.open(ear)
            other.subscribe("lobby")
            await ear.wait_for("lobby")
            hint, seats = ("hint:lobby", ROOM.encode()), (Seat("a", "Ada"), Seat("b", "Bo"))
            with node.table(ROOM) as table:
                await node.open_room(
                    ROOM, RoomPlan(new_saved_game("kalah", {}, 2, ""), seats, listed=True)
                )
                await ear.wait_for(hint)
                node.cache.store.subscribe(ROOM)
                other.subscribe(ROOM)
                while redis.client().pubsub_shardnumsub(channel_of(ROOM))[0][1] < 2:
                    await asyncio.sleep(0.01)
                trap = asyncio.create_task(proxy.drop_a_commits_reply())
                table.submit(lambda room: play.resign(room, "a", None, 0), lambda _: None)
                await trap
                await ear.wait_for(hint)
            await asyncio.gather(node.stop(), other.close())
