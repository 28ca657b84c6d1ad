"""The far end of a socket, as a node sees it."""

import struct
from typing import Protocol

import msgspec

SERVICE_RESTART = 1012
_encode = msgspec.json.Encoder().encode
_SHORT, _MEDIUM, _LONG = (struct.Struct(layout).pack for layout in ("!BB", "!BBH", "!BBQ"))
_WHOLE_TEXT = 0x81


def frame(message: msgspec.Struct) -> bytes:
    """A WebSocket frame (RFC 6455, 5.2). A server's are unmasked, so one serves every socket."""
    payload = _encode(message)
    size = len(payload)
    if size < 126:
        return _SHORT(_WHOLE_TEXT, size) + payload
    if size < 65536:
        return _MEDIUM(_WHOLE_TEXT, 126, size) + payload
    return _LONG(_WHOLE_TEXT, 127, size) + payload


class Send(Protocol):
    def __call__(self, data: bytes, subject: str | None = None) -> None:
        """Of the frames on one `subject`, a slow reader may get only the last."""


class Viewer(Protocol):
    player: str
    send: Send

    def close(self, code: int, reason: str) -> None: ...
