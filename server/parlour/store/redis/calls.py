"""Commands and scripts, each with the key that decides which server runs it."""

from collections.abc import Callable, Sequence
from hashlib import sha1
from importlib.resources import files
from typing import cast

import hiredis
from msgspec import Struct

Word = str | bytes | int
# redis-py wraps this in a loop over the words in Python.
pack_command = cast("Callable[[tuple[Word, ...]], bytes]", hiredis.pack_command)


class Call(Struct, gc=False):
    key: str
    words: tuple[Word, ...]
    source: bytes = b""
    """A script's text, for a server that doesn't have it."""
    asking: bool = False
    """True if it goes to the server to which its slot is moving, which needs ASKING first."""

    def with_source(self) -> "Call":
        return Call(self.key, ("EVAL", self.source, *self.words[2:]), asking=self.asking)


def command(name: str, key: str = "", *args: Word) -> Call:
    return Call(key, (name, key, *args) if key else (name,))


class Script:
    def __init__(self, name: str, *, allow_oom: bool = False) -> None:
        self._source = files(__package__).joinpath(f"{name}.lua").read_bytes()
        if allow_oom:
            self._source = self._source.replace(b"#!lua", b"#!lua flags=allow-oom", 1)
        self._sha = sha1(self._source, usedforsecurity=False).hexdigest()

    def __call__(self, keys: Sequence[str], *args: Word) -> Call:
        return Call(keys[0], ("EVALSHA", self._sha, len(keys), *keys, *args), self._source)
