"""The far end of a socket, as a node sees it."""

from struct import Struct
from typing import Protocol

import msgspec

from parlour.live.messages import Message

SERVICE_RESTART = 1012
_encode = msgspec.json.Encoder().encode
_SHORT, _MEDIUM, _LONG = Struct("!BB").pack, Struct("!BBH").pack, Struct("!BBQ").pack
_WHOLE_TEXT = 0x81


def frame(message: Message) -> bytes:
    """A WebSocket frame (RFC 6455, 5.2). A server's are unmasked, so one serves every socket."""
    payload = _encode(message)
    size = len(payload)
    if size < 126:
        return _SHORT(_WHOLE_TEXT, size) + payload
    if size < 65536:
        return _MEDIUM(_WHOLE_TEXT, 126, size) + payload
    return _LONG(_WHOLE_TEXT, 127, size) + payload


class Viewer(Protocol):
    player: str

    def send(self, data: bytes, subject: str | None = None) -> None:
        """Of the frames on one `subject`, a slow reader may get only the last."""

    def close(self, code: int, reason: str) -> None: ...

    def dismiss(self, room_id: str) -> None:
        """The room is gone."""
