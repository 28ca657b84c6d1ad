"""A new connection, until its first bytes show whether it needs uvicorn."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any, cast

from parlour.runtime.loop_budget import REQUEST_FEE, meter
from parlour.web.connection import Connection
from parlour.web.handshake import Handshake, HandshakeRefused, accept, read_plain_handshake
from parlour.web.limits import HEADER_SECONDS
from parlour.web.site import Site
from parlour.web.socket import Socket


class Arrival(asyncio.Protocol):
    """Opens a socket whose handshake is plain and can be accepted at once. That halves its cost.

    All else, with every refusal, is left to a Connection.
    """

    __slots__ = (
        "_address",
        "_connections",
        "_make_socket",
        "_options",
        "_peer",
        "_since",
        "_site",
        "_unread",
        "transport",
    )

    def __init__(self, site: Site, make_socket: Callable[..., Socket], **options: Any) -> None:
        """`options` are those that uvicorn gives to its protocols."""
        self._site, self._make_socket, self._options = site, make_socket, options
        self._connections: set[object] = options["server_state"].connections
        self._address: str | None = None
        """The one that it counts against. A trusted proxy's has none."""
        self._peer, self._since, self._unread = "", monotonic(), b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport, site = cast(asyncio.Transport, transport), self._site
        self._connections.add(self)
        site.descriptors.check()
        self._peer = (transport.get_extra_info("peername") or [""])[0]
        if not site.peers.is_proxy(self._peer):
            self._address = site.peers.address(self._peer, ())
            if not site.limits.count_connection(self._address, +1):
                self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        if self._address is not None:
            self._site.limits.count_connection(self._address, -1)
            self._site.buffers.note(self.transport, self._address, 0)
            self._unread = b""

    def data_received(self, data: bytes) -> None:
        address = self._address
        budget = None if address is None else self._site.limits.budget(address)
        if address is not None and budget and budget.must_wait():
            # Hundreds may arrive in one round of the loop, and even making a Connection takes time.
            self._unread = data
            self.transport.pause_reading()
            self._site.buffers.note(self.transport, address, len(data))
            budget.wait(self._read_in_turn)
        else:
            meter.run(budget, self._read, data)

    def _read_in_turn(self) -> None:
        if self._unread and not self.transport.is_closing():
            self._read(self._unread)

    def _read(self, data: bytes) -> None:
        handshake = read_plain_handshake(data)
        if not (handshake and self._is_accepted(handshake)):
            self._become_connection(data)

    def _is_accepted(self, handshake: Handshake) -> bool:
        site, address = self._site, self._address
        hops = handshake.headers.get(b"x-forwarded-for")
        if address is None:
            address = site.peers.address(self._peer, [hops.decode("latin-1")] if hops else [])
            if not site.limits.may_connect(address):
                return False
        elif hops is not None:
            site.peers.warn_of_untrusted_proxy(self._peer)
        if budget := site.limits.budget(address):
            if budget.must_wait():
                return False
            budget.fees += REQUEST_FEE
        return meter.run(budget, self._open_socket, address, handshake)

    def _open_socket(self, address: str, handshake: Handshake) -> bool:
        try:
            self.transport.write(accept(self._site, address, handshake))
        except HandshakeRefused:
            return False
        self._hand_over(self._make_socket(address, self._connections))
        return True

    def _become_connection(self, data: bytes) -> Connection:
        connection = Connection(self._site, self._make_socket, self._since, **self._options)
        self._hand_over(connection)
        connection.data_received(data)
        return connection

    def _hand_over(self, successor: Socket | Connection) -> None:
        self.connection_lost(None)
        self.transport.set_protocol(successor)
        successor.connection_made(self.transport)

    def keep_alive(self, now: float) -> None:
        """Called every second or so."""
        awaits_turn = b"\r\n\r\n" in self._unread
        if now - self._since > HEADER_SECONDS and not awaits_turn:
            self.transport.close()

    def retire(self, within: float) -> None:
        """uvicorn calls this as a drain begins."""
        if not self.transport.is_closing():
            self._become_connection(self._unread).retire(within)

    def shutdown(self) -> None:
        """uvicorn calls this as it stops."""
        self.transport.close()
