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

_FIRST_BYTES = memoryview(bytearray(8192))
"""The rest stays with the kernel until its turn. One buffer serves all, as it is copied at once."""


class Arrival(asyncio.BufferedProtocol):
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

    def get_buffer(self, sizehint: int) -> memoryview:
        return _FIRST_BYTES

    def buffer_updated(self, nbytes: int) -> None:
        data = bytes(_FIRST_BYTES[:nbytes])
        # Windows' loop hands one long read over in parts, whatever has happened in between.
        if (successor := self.transport.get_protocol()) is not self:
            cast(asyncio.Protocol, successor).data_received(data)
        elif self._unread:
            self._unread += data
        else:
            self._begin(data)

    def _begin(self, data: bytes) -> None:
        # Its successor resumes. Without a pause, uvloop would go on reading into our buffer.
        self.transport.pause_reading()
        self._unread = data
        budget = None if self._address is None else self._site.limits.budget(self._address)
        if budget and budget.must_wait():
            # Hundreds may arrive in one round of the loop, and even making a Connection takes time.
            budget.wait(self._read)
        else:
            meter.run(budget, self._read)

    def _read(self) -> None:
        if self._unread and not self.transport.is_closing():
            handshake = read_plain_handshake(self._unread)
            if not (handshake and self._is_accepted(handshake)):
                self._become_connection()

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

    def _become_connection(self) -> Connection:
        data = self._unread
        connection = Connection(self._site, self._make_socket, self._since, **self._options)
        self._hand_over(connection)
        connection.data_received(data)
        return connection

    def _hand_over(self, successor: Socket | Connection) -> None:
        self.connection_lost(None)
        self.transport.set_protocol(successor)
        successor.connection_made(self.transport)
        # uvloop keeps a buffered protocol for as long as the connection, so this one must be small.
        self._unread, self._peer = b"", ""
        del self._options

    def keep_alive(self, now: float) -> None:
        """Called every second or so."""
        awaits_turn = b"\r\n\r\n" in self._unread or len(self._unread) >= len(_FIRST_BYTES)
        if now - self._since > HEADER_SECONDS and not awaits_turn:
            self.transport.close()

    def retire(self, within: float) -> None:
        """uvicorn calls this as a drain begins."""
        if not self.transport.is_closing():
            self.transport.pause_reading()
            self._become_connection().retire(within)

    def shutdown(self) -> None:
        """uvicorn calls this as it stops."""
        self.transport.close()
