"""The writing half of a socket."""

import asyncio

from parlour.web.limits import UNSENT_BYTES
from parlour.web.loop_batch import LoopBatch


class SocketWriter(asyncio.Protocol):
    """A reader that falls behind costs bounded memory, and delays nobody."""

    __slots__ = ("_held", "_transport", "_unsent", "_writing", "is_open")

    def __init__(self, writing: LoopBatch) -> None:
        self.is_open = False
        self._transport: asyncio.Transport
        self._writing = writing
        self._unsent = b""
        self._held: dict[str, bytes] | None = None
        """While the reader is behind, the last frame on each subject."""

    def send(self, data: bytes, subject: str | None = None) -> None:
        if not self.is_open:
            return
        if self._held is not None:
            if subject:
                self._held[subject] = data
                return
            # A request's state must come before its answer.
            data, self._held = b"".join([*self._held.values(), data]), {}
        if not self._unsent:
            self._writing.add(self._write)
        self._unsent += data

    def _write(self) -> None:
        data, self._unsent = self._unsent, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)
            if self._held is not None and self._transport.get_write_buffer_size() > UNSENT_BYTES:
                self._transport.abort()

    def _write_now(self, data: bytes) -> None:
        self._unsent += data
        self._write()

    def pause_writing(self) -> None:
        self._held = self._held or {}

    def resume_writing(self) -> None:
        held, self._held = self._held, None
        for subject, data in (held or {}).items():
            self.send(data, subject)
