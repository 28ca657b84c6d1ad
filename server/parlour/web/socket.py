"""One WebSocket, which takes over from its HTTP connection after the handshake."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from random import random
from time import monotonic
from typing import Protocol, cast

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import State
from websockets.server import ServerProtocol

from parlour.runtime.loop_budget import meter
from parlour.runtime.viewer import SERVICE_RESTART
from parlour.web.limits import (
    HELLO_SECONDS,
    MAX_FRAME,
    WASTED_FRAMES,
    RateLimited,
    TokenBucket,
)
from parlour.web.site import Site
from parlour.web.socket_writer import SocketWriter

PING_SECONDS = 20.0
"""Well inside the minute after which proxies cut an idle connection."""
LAG_PING_SECONDS = 3.0
PONG_SECONDS = 20.0
CLOSING_SECONDS = 2.0
SLICE = 1024
_library_log = logging.getLogger("websockets.server")


def _size_on_the_wire(frame: Frame) -> int:
    size = len(frame.data)
    return size + (6 if size < 126 else 8 if size < 65536 else 14)


class Reader(Protocol):
    def received(self, text: bytes | None) -> None:
        """A whole message, or None for a binary one."""

    def has_said_hello(self) -> bool: ...

    def has_backlog(self) -> bool: ...

    def ended(self) -> None: ...


class Socket(SocketWriter):
    """Owns reading, keep-alive and closing."""

    __slots__ = (
        "_between_messages",
        "_closing",
        "_connections",
        "_fragments",
        "_last_pong",
        "_made_protocol",
        "_make_reader",
        "_ping_seconds",
        "_pinged",
        "_read_is_queued",
        "_reader",
        "_throttled",
        "_unparsed",
        "_waste",
        "lag",
    )

    def __init__(
        self,
        site: Site,
        make_reader: "Callable[[Socket], Reader]",
        address: str,
        connections: set[object],
    ) -> None:
        """`connections` are those that uvicorn stops, and waits for."""
        super().__init__(site, address)
        self.budget = site.limits.budget(address)
        self.lag = 0
        """The round trip in milliseconds, as this end measures it."""
        self._ping_seconds = PING_SECONDS
        self._last_pong = monotonic()
        """When the socket was opened, or last answered a ping."""
        self._make_reader = make_reader
        self._reader: Reader | None = None
        """While it is open."""
        self._connections = connections
        self._made_protocol: ServerProtocol | None = None
        self._closing: asyncio.TimerHandle | None = None
        self._read_is_queued = False
        self._throttled = False
        self._waste: TokenBucket | None = None
        self._unparsed = 0
        """Bytes that the parser has been given, and has not yet made a frame of."""
        self._between_messages = True
        self._fragments: tuple[Opcode, bytearray] | None = None
        self._pinged: float | None = None

    @property
    def _protocol(self) -> ServerProtocol:
        """Made when first needed, which spares a node that everyone is reconnecting to."""
        if self._made_protocol is None:
            self._made_protocol = ServerProtocol(
                state=State.OPEN, max_size=MAX_FRAME, logger=_library_log
            )
        return self._made_protocol

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        self.site.limits.count_connection(self.address, +1)
        self.site.limits.count_socket(self.address, +1)
        self.is_open, self._reader = True, self._make_reader(self)
        self._transport.resume_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connections.discard(self)
        self._end()
        self.site.limits.count_connection(self.address, -1)
        if self._closing:
            self._closing.cancel()
        if self._made_protocol:
            self._made_protocol.parser.close()  # Breaks a cycle, so the memory is freed at once.

    def _end(self) -> None:
        if reader := self._reader:
            self.is_open, self._reader = False, None
            self.site.limits.count_socket(self.address, -1)
            self._note_buffers()
            meter.run(self.budget, reader.ended)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        if not self._read_is_queued:
            self._read_is_queued = True
            self.site.reading.add(self._read if self.budget is None else self._read_in_turn)
        elif len(self._unread) > SLICE:
            self._hold_input()

    def _read_in_turn(self) -> None:
        assert self.budget
        if self.budget.must_wait():
            self._hold_input()
            self.budget.wait(self._read_after_wait)
        else:
            meter.run(self.budget, self._read)

    def _read_after_wait(self) -> None:
        self._read()
        self._read_on()

    def _read(self) -> None:
        self._read_is_queued = False
        data, size = self._unread, len(self._unread) - 6
        # Nearly every read is one short, whole text frame (RFC 6455, 5.2), which can do without
        # the general parser.
        if 0 < size < 126 and data[0] == 0x81 and data[1] == 0x80 | size and self._between_messages:
            self._unread = b""
            text = apply_mask(data[6:], data[2:6])
            if self._reader and (text.isascii() or self._require_utf8(text)):
                self._reader.received(text)
        elif data and self in self._connections:
            self._parse()

    def _parse(self) -> None:
        """A slice at a time, so that a read of thousands of tiny frames holds up nobody else."""
        data, self._unread = self._unread[:SLICE], self._unread[SLICE:]
        self._unparsed += len(data)
        self._protocol.receive_data(data)
        for frame in cast("list[Frame]", self._protocol.events_received()):
            self._unparsed -= _size_on_the_wire(frame)
            if frame.opcode is not Opcode.TEXT or not frame.fin:
                self.count_ignored_frame()
            if frame.opcode is Opcode.PONG:
                self._ponged()
            elif frame.opcode in DATA_OPCODES:
                self._assemble(frame)
        self._between_messages = not (self._unread or self._unparsed or self._fragments)
        self._flush()
        self._read_on()

    def throttle(self, *, reading: bool) -> None:
        self._throttled = not reading
        self._read_on()

    def _read_on(self) -> None:
        if self._transport.is_closing():
            return
        wanted = not (self._throttled and self.is_open)
        if wanted and self._unread:
            self.data_received(b"")
        if wanted and not self._unread:
            self._transport.resume_reading()
            self._note_buffers()
        else:
            self._hold_input()

    def _hold_input(self) -> None:
        if not self._transport.is_closing():
            self._transport.pause_reading()
            self._note_buffers()

    def _require_utf8(self, text: bytes | bytearray) -> bool:
        """RFC 6455, 8.1."""
        try:
            text.decode()
        except UnicodeDecodeError:
            self.close(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
        return self.is_open

    def count_ignored_frame(self) -> None:
        """A frame that brought no request to act on. A flood of them ends the socket."""
        if self.site.limits.enabled:
            self._waste = self._waste or TokenBucket(WASTED_FRAMES)
            try:
                self._waste.spend()
            except RateLimited:
                self.close(CloseCode.POLICY_VIOLATION, "Too many frames.")

    def _assemble(self, frame: Frame) -> None:
        opcode, data = self._fragments or (frame.opcode, bytearray())
        data += frame.data
        self._fragments = None if frame.fin else (opcode, data)
        if frame.fin and self._reader and (opcode is not Opcode.TEXT or self._require_utf8(data)):
            self._reader.received(bytes(data) if opcode is Opcode.TEXT else None)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._write_now(data)
            if not data and not self._transport.is_closing():
                # Half-closed: closing with unread input would reset, and lose the close frame.
                with suppress(OSError):  # Without uvloop, this fails if the other end has gone.
                    self._transport.write_eof()
        if self._protocol.state is not State.OPEN and not self._closing:
            self._end()
            self._read_on()
            self._closing = asyncio.get_running_loop().call_later(
                CLOSING_SECONDS, self._transport.abort
            )

    def close(self, code: int, reason: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(code, reason)
            self._flush()

    def keep_alive(self, now: float) -> None:
        """Called every second or so."""
        has_backlog = self._unread or (self._reader and self._reader.has_backlog())
        if has_backlog and self.budget and any(one.is_waiting() for one in self.budget.both()):
            return  # Its `hello` or its pong may be among what waits.
        if not (self._reader and self._reader.has_said_hello()):
            if now - self._last_pong > HELLO_SECONDS:
                self.close(
                    CloseCode.POLICY_VIOLATION, f"Send `hello` within {HELLO_SECONDS} seconds."
                )
        elif self._pinged is None:
            if now - self._last_pong >= self._ping_seconds:
                self.ping()
        elif now - self._pinged > PONG_SECONDS:
            self.close(CloseCode.INTERNAL_ERROR, "No answer to a ping.")

    def measure_lag(self) -> None:
        """For a player at a clock. From now on, ping often, and read past the address's debt."""
        self.budget = self.budget and self.budget.for_clocks()
        self._ping_seconds = LAG_PING_SECONDS
        self.ping()

    def ping(self) -> None:
        if self.is_open and self._pinged is None:
            self._pinged = monotonic()
            self._protocol.send_ping(b"")
            self._flush()

    def _ponged(self) -> None:
        if self._pinged is not None:
            self._last_pong = monotonic()
            lag = int(1000 * (self._last_pong - self._pinged))
            self.lag = (self.lag + lag) // 2 if self.lag else lag
            self._pinged = None

    def retire(self, within: float) -> None:
        """uvicorn calls this as a drain begins. The closes are spread out, to spare other nodes."""
        asyncio.get_running_loop().call_later(random() * within, self.shutdown)

    def shutdown(self) -> None:
        """uvicorn calls this as it stops."""
        self.close(SERVICE_RESTART, "This server is stopping.")
        self._transport.close()
