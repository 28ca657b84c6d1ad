"""A server inside the test's own process, so that its limits can be seen and its clock moved."""

import asyncio
import socket
from contextlib import asynccontextmanager
from ipaddress import ip_network
from types import SimpleNamespace

from parlour.features.assembly import assemble
from parlour.runtime.node import Node
from parlour.web.limits import Limits
from parlour.web.peers import Peers
from parlour.web.server import Server
from parlour.web.site import Site
from tests.support.nodes import running
from tests.support.wire import eventually


@asynccontextmanager
async def serving(store, *more_features, limits=True, proxies=()):
    node, site = Node(store), Site(Limits(limits), Peers([*map(ip_network, proxies)], []))
    features = [*assemble(node, site.limits), *more_features]
    server = Server(node, site, features, 0)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        # asyncio leaves this off for such a socket, and each HTTP answer would wait 40 ms.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        async with running(node):
            task = asyncio.create_task(server.serve([listener]))
            await eventually(lambda: server.started)
            connections = server.server_state.connections
            try:
                yield SimpleNamespace(
                    url=f"http://127.0.0.1:{port}",
                    port=port,
                    node=node,
                    features=features,
                    site=site,
                    connections=connections,
                )
            finally:
                for connection in list(connections):
                    connection.shutdown()
                server.should_exit = server.force_exit = True
                await task


def behind(address):
    """Options for a socket that comes through a trusted proxy."""
    return {"additional_headers": {"X-Forwarded-For": address}}
