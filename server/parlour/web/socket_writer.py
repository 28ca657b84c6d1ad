"""The writing half of a socket."""

import asyncio

from parlour.runtime.loop_budget import WRITE_FEE, LoopBudget, meter
from parlour.web.limits import UNSENT_BYTES
from parlour.web.site import Site


class SocketWriter(asyncio.Protocol):
    """A reader that falls behind costs bounded memory, and delays nobody."""

    __slots__ = (
        "_held",
        "_held_size",
        "_is_behind",
        "_transport",
        "_unread",
        "_unsent",
        "_writing",
        "address",
        "budget",
        "is_open",
        "site",
    )

    def __init__(self, site: Site, address: str) -> None:
        self.site, self.address, self.is_open = site, address, False
        self.budget: LoopBudget | None = None
        self._transport: asyncio.Transport
        self._writing = site.writing
        self._unsent = self._unread = b""
        self._is_behind = False
        self._held: dict[str, bytes] | None = None
        """While the reader is behind, or overdrawn, the last frame on each subject."""
        self._held_size = 0

    def send(self, data: bytes, subject: str | None = None) -> None:
        if not self.is_open:
            return
        if self._held is not None:
            if subject:
                self._held_size += len(data) - len(self._held.get(subject, b""))
                self._held[subject] = data
                self._note_buffers()
                return
            # A request's state must come before its answer.
            data, self._held, self._held_size = b"".join([*self._held.values(), data]), {}, 0
        if not self._unsent:
            self._writing.add(self._write)
            if self.budget is not None:
                if meter.payer is not None:
                    meter.payer.fees += WRITE_FEE
                else:
                    self._charge_reader(self.budget)
        self._unsent += data

    def _charge_reader(self, budget: LoopBudget) -> None:
        """For news that no request here caused, such as a move on another node."""
        budget.pay(WRITE_FEE)
        if self._held is None and budget.is_overdrawn():
            self._held = {}
            budget.wait(self._catch_up)

    def _write(self) -> None:
        data, self._unsent = self._unsent, b""
        if data and not self._transport.is_closing():
            self._transport.write(data)
            if self._is_behind:
                self._note_buffers()
                if self._transport.get_write_buffer_size() > UNSENT_BYTES:
                    self._transport.abort()

    def _write_now(self, data: bytes) -> None:
        self._unsent += data
        self._write()

    def _note_buffers(self) -> None:
        size = self._transport.get_write_buffer_size() if self._is_behind else 0
        size += self._held_size + len(self._unread)
        self.site.buffers.note(self._transport, self.address, size if self.is_open else 0)

    def pause_writing(self) -> None:
        self._is_behind, self._held = True, self._held or {}

    def resume_writing(self) -> None:
        self._is_behind = False
        self._catch_up()

    def _catch_up(self) -> None:
        if not self._is_behind:
            held, self._held, self._held_size = self._held, None, 0
            self._note_buffers()
            for subject, data in (held or {}).items():
                self.send(data, subject)
