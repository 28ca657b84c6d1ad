from parlour.runtime.viewer import frame
from parlour.store.redis.keys import channel_of
from parlour.web.messages import Ok
from tests.support.nodes import Listener
from tests.support.wire import eventually


async def test_news_for_a_player_reaches_each_of_their_sockets_once(start_node, redis):
    def listeners():
        return redis.client().pubsub_shardnumsub(channel_of("ada"))[0][1]

    here, there = await start_node(), await start_node()
    sockets = [(here, Listener("ada")), (there, Listener("ada")), (there, Listener("ada"))]
    for node, socket in [*sockets, (there, bo := Listener("bo"))]:
        node.topics.add_socket(socket)
    await eventually(lambda: listeners() == 2)
    for number, node in enumerate((here, there, here)):
        node.topics.tell_player("ada", frame(Ok(id=number)))
        await eventually(lambda n=number: all(len(s.heard) > n for _, s in sockets))
    assert [[news["id"] for news in socket.heard] for _, socket in sockets] == [[0, 1, 2]] * 3
    assert bo.heard == []

    for node, socket in sockets:
        node.topics.forget(socket)
    await eventually(lambda: listeners() == 0)
