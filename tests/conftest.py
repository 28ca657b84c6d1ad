import asyncio
import compileall

import pytest
from hypothesis import HealthCheck, settings

from tests.support.plugins import install_plugins
from tests.support.processes import Parlour, cluster
from tests.support.shared import ROOT
from tests.support.wire import open_socket

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_sessionstart():
    """Under PYTHONDONTWRITEBYTECODE, each server and command would compile Parlour anew."""
    compileall.compile_dir(ROOT / "server", quiet=1)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture
async def connect():
    """`await connect(server, name)` gives a Client that has said hello, unless `name` is None."""
    clients = []

    async def connect(server, name="Ada", token=None, **options):
        clients.append(client := await open_socket(server, **options))
        return client if name is None else await client.hello(name, token)

    yield connect
    await asyncio.gather(*(client.close() for client in clients))


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A server on the embedded store, shared by tests that don't stop it."""
    with Parlour("--data", tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture(scope="session")
def two_nodes(tmp_path_factory):
    """Two nodes on one Redis, shared by tests that don't stop them."""
    with cluster(tmp_path_factory.mktemp("cluster"), "--claim-after", "1") as running:
        yield running


@pytest.fixture(scope="session")
def plugins(tmp_path_factory):
    """An environment in which the example plug-in, and some faulty ones, are installed."""
    return install_plugins(tmp_path_factory.mktemp("plugins"))


@pytest.fixture(scope="session")
def plugin_server(tmp_path_factory, plugins):
    with Parlour("--data", tmp_path_factory.mktemp("data"), env=plugins) as server:
        yield server


@pytest.fixture(params=["sqlite", "redis"])
def nodes(request):
    """The first and the last: one server on SQLite, or two on Redis."""
    if request.param == "sqlite":
        return [request.getfixturevalue("server")] * 2
    return request.getfixturevalue("two_nodes").nodes
