import asyncio

import pytest

from parlour.runtime.node import Node
from parlour.store.redis.store import RedisStore
from tests.support.processes import Redis
from tests.support.tallies import Log, TallyKind


@pytest.fixture(scope="session")
def running_redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis"), "--appendfsync", "no") as server:
        yield server


@pytest.fixture
def redis(running_redis):
    running_redis.client().flushall()
    return running_redis


@pytest.fixture
async def start_node(redis):
    """`await start_node()` gives a node with one kind, `node.kind`, and its watcher `node.log`."""
    nodes = []

    async def start_node(kind=TallyKind, url=redis.url):
        node = Node(RedisStore(url))
        node.kind, node.log = kind(node.records), Log()
        node.tally = lambda name: node.records.get(node.kind, name)
        node.records.declare(node.kind, node.log)
        await node.start()
        nodes.append(node)
        return node

    yield start_node
    await asyncio.gather(*(node.stop() for node in nodes))
