"""Nodes inside the test's own process, with no sockets."""

import json
from contextlib import asynccontextmanager

from parlour.runtime.node import Node
from parlour.web.access import Identity


@asynccontextmanager
async def running(node: Node):
    await node.start()
    try:
        yield node
    finally:
        await node.stop()


class Listener:
    """Stands where a socket would."""

    address = "127.0.0.1"

    def __init__(self, player, name="Ada"):
        self.player, self.identity, self.heard = player, Identity(player, name), []

    def send(self, data, subject=None):
        self.heard.append(json.loads(data[data.index(b'{"') :]))
