"""Reading a stored State whole. A field that was dropped would be lost by the next move."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import msgspec
from msgspec import Struct, inspect


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of a built-in game's State and of every Struct inside it."""


def read_state(data: Any, state_type: Any) -> Any:
    """`data` is plain lists and dicts. Raises ValidationError, for an unknown field too."""
    state = msgspec.convert(data, state_type)
    if not is_strict(state_type):
        _check_nothing_dropped(data, state)
    return state


@cache
def is_strict(state_type: Any) -> bool:
    """Whether msgspec refuses unknown fields by itself, which is much quicker than our check."""
    found = _structs_in(inspect.type_info(state_type), set())
    return all(struct.forbid_unknown_fields for struct in found)


def _structs_in(info: Any, seen: set[int]) -> Iterator[inspect.StructType]:
    if isinstance(info, inspect.Type | inspect.Field | tuple) and id(info) not in seen:
        seen.add(id(info))
        if isinstance(info, inspect.StructType):
            yield info
        for part in info if isinstance(info, tuple) else msgspec.structs.astuple(info):
            yield from _structs_in(part, seen)


def _check_nothing_dropped(data: Any, value: Any) -> None:
    if isinstance(value, Struct):
        pairs = _stored_fields(data, value)
    elif isinstance(value, Mapping):
        pairs = list(zip(data.values(), value.values(), strict=True))
    elif isinstance(value, list | tuple):
        pairs = list(zip(data, value, strict=False))
    else:
        return
    for pair in pairs:
        _check_nothing_dropped(*pair)


def _stored_fields(data: Any, struct: Struct) -> list[tuple[Any, Any]]:
    """Each field as it was stored, and as it was read."""
    config, values = struct.__struct_config__, msgspec.structs.astuple(struct)
    if config.array_like:
        stored = dict(enumerate(data[config.tag is not None :]))
        known: dict[Any, Any] = dict(enumerate(values))
    else:
        stored = {name: part for name, part in data.items() if name != config.tag_field}
        known = dict(zip(struct.__struct_encode_fields__, values, strict=True))
    if unknown := stored.keys() - known.keys():
        raise msgspec.ValidationError(f"{type(struct).__name__} has no field {min(unknown)!r}")
    return [(part, known[name]) for name, part in stored.items()]
