"""How values are stored: a byte for the format, then MessagePack.

Stored Structs are arrays, so a new field goes last and has a default.
"""

from typing import TypeVar

import msgspec

from parlour.rooms.refusal import Refusal

T = TypeVar("T")
FORMAT = b"\x01"
_encode = msgspec.msgpack.Encoder().encode


def pack(value: object) -> bytes:
    return FORMAT + _encode(value)


def unpack(data: bytes, kind: type[T]) -> T:
    if data[:1] > FORMAT:
        raise Refusal("newer_format", "This was stored by a newer Parlour. Upgrade to open it.")
    return msgspec.msgpack.decode(data[1:], type=kind)
