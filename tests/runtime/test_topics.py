from parlour.runtime.viewer import frame
from parlour.store.redis.keys import channel_of
from parlour.store.redis.store import RedisStore
from parlour.web.messages import Ok
from tests.support.sites import serving
from tests.support.wire import eventually


async def test_news_for_a_player_reaches_each_of_their_sockets_once(redis, connect):
    def listeners():
        return redis.client().pubsub_shardnumsub(channel_of(player))[0][1]

    async with serving(RedisStore(redis.url)) as here, serving(RedisStore(redis.url)) as there:
        sockets = [await connect(site, token="a" * 43) for site in (here, there, there)]
        bo, player = await connect(there), sockets[0].of("welcome")[0]["player"]
        await eventually(lambda: listeners() == 2)
        for number, site in enumerate((here, there, here)):
            site.node.topics.tell_player(player, frame(Ok(id=1000 + number)))
            for socket in sockets:
                await socket.latest("ok", id=1000 + number)
        assert [[news["id"] for news in one.of("ok")] for one in sockets] == [
            [1000, 1001, 1002]
        ] * 3
        assert bo.of("ok") == []

        for socket in sockets:
            await socket.close()
        await eventually(lambda: listeners() == 0)
