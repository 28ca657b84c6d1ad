"""Answers a request to open a socket (RFC 6455, 4.2).

`websockets` would do it only from headers of its own making, which doubles a connection's cost.
"""

import re
from http import HTTPStatus
from typing import NamedTuple

from websockets.utils import accept_key

from parlour.web.limits import SOCKETS_PER_ADDRESS
from parlour.web.site import Site

KEY = re.compile(rb"[A-Za-z0-9+/]{22}==")
"""16 bytes in Base64."""
ACCEPTED = (
    "HTTP/1.1 101 Switching Protocols\r\n"
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {}\r\n\r\n"
)
PLAIN = re.compile(rb"GET (/ws) HTTP/1\.1\r\n((?:[A-Za-z0-9-]++: [ -~]*+\r\n){1,50})\r\n")
PLAIN_BYTES = 4096


class Handshake(NamedTuple):
    method: bytes
    target: bytes
    headers: dict[bytes, bytes]
    """By name in lower case."""


def read_plain_handshake(data: bytes) -> Handshake | None:
    """None unless it is one whole request for a socket, which h11 would read the same way."""
    if len(data) > PLAIN_BYTES or not (plain := PLAIN.fullmatch(data)):
        return None
    lines = [line.partition(b":") for line in plain[2].splitlines()]
    headers = {name.lower(): value.strip() for name, _, value in lines}
    is_upgrade = headers.get(b"upgrade", b"").lower() == b"websocket" and (
        b"upgrade" in map(bytes.strip, headers.get(b"connection", b"").lower().split(b","))
    )
    is_plain = len(headers) == len(lines) and b"host" in headers
    return Handshake(b"GET", plain[1], headers) if is_upgrade and is_plain else None


class HandshakeRefused(Exception):
    def __init__(self, status: HTTPStatus, problem: str) -> None:
        self.response = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\nConnection: close\r\n"
            f"Content-Type: text/plain\r\nContent-Length: {len(problem) + 1}\r\n"
            f"Sec-WebSocket-Version: 13\r\n\r\n{problem}\n"
        ).encode()


def accept(site: Site, address: str, request: Handshake) -> bytes:
    """The response after which the connection is a socket. Raises HandshakeRefused."""
    headers = request.headers
    origin, host = headers.get(b"origin"), headers.get(b"host", b"").decode("latin-1")
    if request.target.partition(b"?")[0] != b"/ws":
        raise HandshakeRefused(HTTPStatus.NOT_FOUND, "The socket is at /ws.")
    if origin is not None and not site.peers.allows(origin.decode("latin-1"), host):
        problem = "This origin is not allowed. The host can list it with --allow-origin."
        raise HandshakeRefused(HTTPStatus.FORBIDDEN, problem)
    if not site.limits.has_room_for(address):
        problem = f"An address may have at most {SOCKETS_PER_ADDRESS} sockets."
        raise HandshakeRefused(HTTPStatus.TOO_MANY_REQUESTS, problem)
    if site.draining:
        raise HandshakeRefused(HTTPStatus.SERVICE_UNAVAILABLE, "This node is stopping.")
    has_body = b"transfer-encoding" in headers or headers.get(b"content-length", b"0") != b"0"
    if request.method != b"GET" or has_body:
        raise HandshakeRefused(HTTPStatus.BAD_REQUEST, "A socket is opened by GET, with no body.")
    key = headers.get(b"sec-websocket-key", b"")
    if not KEY.fullmatch(key) or headers.get(b"sec-websocket-version") != b"13":
        problem = "Send a Sec-WebSocket-Key of 16 bytes, and Sec-WebSocket-Version: 13."
        raise HandshakeRefused(HTTPStatus.BAD_REQUEST, problem)
    return ACCEPTED.format(accept_key(key.decode())).encode()
