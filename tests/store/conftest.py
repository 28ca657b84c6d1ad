import pytest

from parlour.store.redis.store import RedisStore
from tests.support.processes import Redis
from tests.support.redises import RedisCluster
from tests.support.stores import Ear


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis"), "--appendfsync", "no") as server:
        yield server


@pytest.fixture(scope="session")
def running_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("shards"), "--appendfsync", "no") as cluster:
        yield cluster


@pytest.fixture
def shards(running_cluster):
    """An empty cluster of three primaries."""
    for server in running_cluster.servers:
        server.client().flushall()
    return running_cluster


@pytest.fixture
async def open_store():
    """`await open_store(url)` gives a RedisStore, with its listener as `ear`."""
    stores = []

    async def open_store(url, wait_replicas=0):
        store = RedisStore(url, wait_replicas)
        store.ear = Ear()
        store.warnings = await store.open(store.ear)
        stores.append(store)
        return store

    yield open_store
    for store in stores:
        await store.close()
