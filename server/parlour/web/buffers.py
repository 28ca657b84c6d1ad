"""Bounds the memory that connections take by reading slowly, or by sending too fast."""

from asyncio import Transport
from collections import Counter

from parlour.web.limits import count

BUFFERED_PER_ADDRESS = 32 * 1024 * 1024
BUFFERED_PER_NODE = 128 * 1024 * 1024


class Buffers:
    """Over a limit, the address that holds most loses the connection that has held on longest."""

    def __init__(self, *, per_address: bool) -> None:
        self.total = 0
        self._most = BUFFERED_PER_ADDRESS if per_address else BUFFERED_PER_NODE
        self._sizes: dict[Transport, tuple[str, int]] = {}
        self._by_address: Counter[str] = Counter()

    def note(self, transport: Transport, address: str, size: int) -> None:
        """`size` is all that the connection now holds."""
        if transport in self._sizes:
            self._count(*self._sizes[transport], -1)
            if not size:
                del self._sizes[transport]
        if size:
            self._sizes[transport] = address, size
            self._count(address, size, +1)
            while self._by_address[address] > self._most or self.total > BUFFERED_PER_NODE:
                self._drop_one()

    def _count(self, address: str, size: int, sign: int) -> None:
        self.total += sign * size
        count(self._by_address, address, sign * size)

    def _drop_one(self) -> None:
        [(address, _)] = self._by_address.most_common(1)
        oldest = next(one for one, (owner, _) in self._sizes.items() if owner == address)
        self.note(oldest, address, 0)
        oldest.abort()
