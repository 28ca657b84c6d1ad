"""How values are stored: a byte for the format, then MessagePack."""

from typing import TypeVar

import msgspec

from parlour.refusal import Refusal

T = TypeVar("T")
FORMAT_BYTE = b"\x01"
_encode = msgspec.msgpack.Encoder().encode


class Stored(
    msgspec.Struct,
    frozen=True,
    array_like=True,
    omit_defaults=True,
    forbid_unknown_fields=True,
    gc=False,
):
    """Kept as an array, so a new field goes last, and no default may ever change.

    Every field is written. An older node refuses the value, rather than write it back with fewer.
    """


def unreadable(cause: object) -> Refusal:
    return Refusal(
        "newer_format",
        "This was stored by a newer Parlour, or is damaged ({detail}). Upgrade to open it.",
        detail=cause,
    )


def pack(value: Stored) -> bytes:
    return FORMAT_BYTE + _encode(value)


def unpack(data: bytes, kind: type[T]) -> T:
    if data[:1] != FORMAT_BYTE:
        raise unreadable(f"format {data[:1].hex()}")
    try:
        return msgspec.msgpack.decode(data[1:], type=kind)
    except msgspec.MsgspecError as error:
        raise unreadable(error) from None
