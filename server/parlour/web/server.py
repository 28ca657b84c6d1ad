"""Serves a Site on a listening socket: HTTP by uvicorn, upgrades by our own Socket."""

import asyncio
import socket
from collections.abc import Sequence
from functools import partial
from time import monotonic
from types import FrameType
from typing import Any, cast

import uvicorn

from parlour.runtime.node import Node
from parlour.web.access import Authenticator
from parlour.web.app import all_routes, make_app
from parlour.web.arrival import Arrival
from parlour.web.connection import Connection
from parlour.web.descriptors import grow_descriptor_table
from parlour.web.feature import Feature, dispatch_to
from parlour.web.limits import ANSWER_SECONDS, HEADER_SECONDS, LAST_REQUEST_SECONDS, MAX_HEADER
from parlour.web.session import Session
from parlour.web.site import Site
from parlour.web.socket import Socket


class Server(uvicorn.Server):
    def __init__(
        self, node: Node, site: Site, features: Sequence[Feature], drain_seconds: int
    ) -> None:
        make_socket = partial(Socket, site, partial(Session, dispatch_to(features, node)))
        (authenticator,) = (one for one in features if isinstance(one, Authenticator))
        config = uvicorn.Config(
            make_app(site, all_routes(features, node.heartbeat), authenticator),
            http=cast(Any, partial(Arrival, site, make_socket)),
            h11_max_incomplete_event_size=MAX_HEADER,
            timeout_keep_alive=ANSWER_SECONDS + HEADER_SECONDS,  # Connection has its own.
            ws="none",  # Connection takes the upgrades.
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_lame_duck=drain_seconds,
            timeout_graceful_shutdown=LAST_REQUEST_SECONDS + 1,  # Connection has its own.
        )
        super().__init__(config)
        self._site, self._tasks = site, node.tasks

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        grow_descriptor_table()
        await super().startup(sockets)
        self._tasks.keep_running(self._keep_alive)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        # uvicorn's own would raise the signal again, before the store is closed.
        self.force_exit = self.should_exit
        self.should_exit = self._site.draining = True

    async def _keep_alive(self) -> None:
        """One loop for all connections, since a timer for each would cost more than its ping."""
        while True:
            await asyncio.sleep(1)
            now = monotonic()
            for connection in list[object](self.server_state.connections):
                if isinstance(connection, Socket | Connection | Arrival):
                    connection.keep_alive(now)
            self._site.limits.forget_idle()
            self._site.descriptors.check()
