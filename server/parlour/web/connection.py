"""One HTTP connection: uvicorn's, with deadlines, and counted and charged to an address."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import Any

import h11
from uvicorn.protocols.http.flow_control import FlowControl
from uvicorn.protocols.http.h11_impl import H11Protocol

from parlour.refusal import Refusal
from parlour.runtime.asker import ASKER, Asker
from parlour.runtime.loop_budget import REQUEST_FEE, LoopBudget, meter
from parlour.web.handshake import Handshake, HandshakeRefused, accept
from parlour.web.http import error_response
from parlour.web.limits import (
    ANSWER_SECONDS,
    CONNECTIONS_PER_ADDRESS,
    HEADER_SECONDS,
    LAST_REQUEST_SECONDS,
)
from parlour.web.site import Site
from parlour.web.socket import Socket

SLICE = 8192
PIECE = 128 * 1024
"""Of an answer. Writing megabytes at once takes the kernel several milliseconds."""
HEADER_LINES = 200
BLANK_LINE = re.compile(rb"\n\r?\n")
TOO_MANY = Refusal(
    "rate_limited", "An address may have at most {most} connections.", most=CONNECTIONS_PER_ADDRESS
)


class _Flow(FlowControl):
    """Only says whether uvicorn wants input. The connection decides when to read."""

    def __init__(self, transport: asyncio.Transport, resumed: Callable[[], None]) -> None:
        super().__init__(transport)
        self._resumed = resumed

    def pause_reading(self) -> None:
        self.read_paused = True

    def resume_reading(self) -> None:
        if self.read_paused:
            self.read_paused = False
            asyncio.get_running_loop().call_soon(self._resumed)


class Connection(H11Protocol):
    """On h11, since uvicorn's httptools drops a body after `Upgrade: h2c` and bounds no header.

    A trusted proxy's connection belongs to a visitor only while it carries their request.
    """

    def __init__(
        self, site: Site, make_socket: Callable[..., Socket], opened: float, **options: Any
    ) -> None:
        super().__init__(**options)
        self._make_socket = make_socket
        self._site, self._app, self.app = site, self.app, self._serve
        self._peer = self._address = ""
        self._is_proxy = self._is_counted = self._read_is_queued = self._is_over = False
        self._awaits_place = False
        self._budget: LoopBudget | None = None
        self._asker: Asker | None = None
        self._unread = b""
        self._handshake: Handshake | None = None
        self._unsent = 0
        self._in_pieces = 0
        """The size of the answer that is being sent in pieces."""
        self._since = opened
        """When it was opened, last finished an answer, or began or ceased to fall behind."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.flow = _Flow(transport, self._read_on)
        transport.set_write_buffer_limits(0)  # So that `pause_writing` tells of any unsent byte.
        self._peer = self.client[0] if self.client else ""
        self._is_proxy = self._site.peers.is_proxy(self._peer)
        if not self._is_proxy and not self._count_for(self._site.peers.address(self._peer, ())):
            transport.abort()

    def _count_for(self, address: str) -> bool:
        """False if the address has too many."""
        self._uncount()
        limits, self._address, self._is_counted = self._site.limits, address, True
        self._budget = limits.budget(address)
        return limits.count_connection(address, +1)

    def _count_for_visitor(self) -> bool:
        hops = [
            value.decode("latin-1") for name, value in self.headers if name == b"x-forwarded-for"
        ]
        if hops and not self._is_proxy:
            self._site.peers.warn_of_untrusted_proxy(self._peer)
        return not self._is_proxy or self._count_for(self._site.peers.address(self._peer, hops))

    def _uncount(self) -> None:
        if self._is_counted:
            self._is_counted, self._budget = False, None
            self._site.limits.count_connection(self._address, -1)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._end()

    def _end(self) -> None:
        self._is_over, self._unread, self._unsent, self._in_pieces = True, b"", 0, 0
        self._unset_keepalive_if_required()
        self._note_buffers()
        if not self._awaits_place:  # Or requests that hang up could pile up without limit.
            self._uncount()
        if self._asker:
            self._asker.leave()

    def data_received(self, data: bytes) -> None:
        self._unread += data
        self._read_on()

    def _read_on(self) -> None:
        if self._is_over or self.transport.is_closing():
            return
        budget, has_input = self._budget, self._unread or self._handshake
        if has_input and not (self._read_is_queued or self.flow.read_paused):
            if budget and budget.must_wait():
                self._read_is_queued = True
                budget.wait(self._read_in_turn)
            else:
                meter.run(budget, self._read)
                if self._is_over or self.transport.is_closing():
                    return
                if self._unread or self._handshake:
                    self.loop.call_soon(self._read_on)
        if self._unread or self._handshake:
            self.transport.pause_reading()
        else:
            self.transport.resume_reading()
        self._note_buffers()

    def _read_in_turn(self) -> None:
        self._read_is_queued = False
        if self._budget is meter.payer and not (self._is_over or self.flow.read_paused):
            self._read()
        self.loop.call_soon(self._read_on)

    def _read(self) -> None:
        """A slice at a time, so that thousands of tiny chunks hold up nobody else."""
        if self._budget:
            self._budget.fees += REQUEST_FEE
        if self.transport.is_closing():
            return
        if self._handshake:
            self._shake_hands(self._handshake)
        elif self._unread:
            data, self._unread = self._unread[:SLICE], self._unread[SLICE:]
            try:
                if self._has_too_many_header_lines(data):
                    self.send_400_response(f"A header may have {HEADER_LINES} lines.")
                else:
                    super().data_received(data)
            except Exception:  # Input that makes no sense, once the answer has begun.
                self.transport.abort()

    def _has_too_many_header_lines(self, data: bytes) -> bool:
        """A header is parsed in one step, and behind a proxy before anyone can be charged."""
        if self.conn.their_state is not h11.IDLE:
            return False
        header = BLANK_LINE.split(self.conn.trailing_data[0] + data, 1)[0]
        return header.count(b"\n") > HEADER_LINES

    def _should_upgrade(self) -> bool:
        """Java and curl offer h2c with every request, and do without it."""
        return self._get_upgrade() == b"websocket"

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        if self._count_for_visitor() and not self.flow.write_paused:
            # It is answered in its address's turn.
            self._handshake = Handshake(event.method, event.target, dict(reversed(self.headers)))
            self.loop.call_soon(self._read_on)
        else:
            self.transport.abort()

    def _shake_hands(self, request: Handshake) -> None:
        try:
            self.transport.write(accept(self._site, self._address, request))
        except HandshakeRefused as refusal:
            self.transport.write(refusal.response)
            self.transport.close()
            return
        socket = self._make_socket(self._address, self.connections)
        early_frames = self.conn.trailing_data[0] + self._unread
        self._end()
        self.connections.discard(self)
        self.transport.set_protocol(socket)
        self.transport.set_write_buffer_limits()
        socket.connection_made(self.transport)
        if early_frames:
            socket.data_received(early_frames)
        del self.app, self.flow  # Breaks cycles, so the memory is freed at once.

    def shutdown(self) -> None:
        if self._handshake:  # uvicorn expects none that still waits for its turn.
            self.transport.close()
        else:
            super().shutdown()
        self.loop.call_later(LAST_REQUEST_SECONDS, self._cut_off)

    def _cut_off(self) -> None:
        """Or uvicorn would cancel a stalled upload or download, and log a traceback for each."""
        if not self._is_over:
            self.transport.abort()

    async def _serve(self, scope: Any, receive: Any, send: Any) -> None:
        await self.flow.drain()  # No answer is made while the one before it is unread.
        if self._is_over:
            return
        app = self._app if self._count_for_visitor() else error_response(TOO_MANY)
        budget = self._budget
        self._asker = Asker(budget)
        ASKER.set(self._asker)
        # With the older version Starlette would stream from a task of its own, at nobody's cost.
        scope["asgi"]["spec_version"] = "2.4"
        self._awaits_place = True
        if budget:
            await budget.take_place(id(scope))
        self._awaits_place = False
        if self.transport.is_closing():
            self._uncount()
        else:
            await meter.run_steps(budget, app(scope, receive, partial(self._send, send)))
        if budget:
            budget.places.leave(id(scope))

    async def _send(self, send: Any, message: Any) -> None:
        if len(body := message.get("body", b"")) > PIECE:
            await self._send_in_pieces(send, body)
            message, body = {**message, "body": b""}, b""
        await send(message)
        if self.flow.write_paused:
            self._unsent += len(body)
            self._note_buffers()

    async def _send_in_pieces(self, send: Any, body: bytes) -> None:
        """Waits for the reader but never for debt, since the whole body is held meanwhile."""
        await self.flow.drain()
        self._in_pieces, self._since = len(body), monotonic()
        for start in range(0, len(body), PIECE):
            if self._is_over:
                break
            piece = body[start : start + PIECE]
            await send({"type": "http.response.body", "body": piece, "more_body": True})
            if self.flow.write_paused:
                self._note_buffers()
            await (self.flow.drain() if self.flow.write_paused else asyncio.sleep(0))
        self._in_pieces = 0
        self._note_buffers()

    def on_response_complete(self) -> None:
        self._since = monotonic()
        if self._is_proxy:
            self._uncount()
        super().on_response_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._restart_deadline()

    def resume_writing(self) -> None:
        super().resume_writing()
        self._restart_deadline()
        self._unsent = 0
        self._note_buffers()

    def _restart_deadline(self) -> None:
        if not self._in_pieces:  # They have one deadline together.
            self._since = monotonic()

    def _note_buffers(self) -> None:
        held = self._in_pieces + self._unsent + len(self._unread)
        self._site.buffers.note(self.transport, self._address, held)

    def keep_alive(self, now: float) -> None:
        """Called every second or so."""
        is_answering = self.cycle is not None and not self.cycle.response_complete
        awaits_turn = self._handshake or (self._read_is_queued and b"\r\n\r\n" in self._unread)
        if self.flow.write_paused:
            if now - self._since > ANSWER_SECONDS:
                self.transport.abort()
        elif now - self._since > HEADER_SECONDS and not (is_answering or awaits_turn):
            self.transport.close()
