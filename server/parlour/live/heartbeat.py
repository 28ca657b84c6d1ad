"""Service time, and which nodes are alive."""

from collections.abc import Sequence
from secrets import token_hex
from time import monotonic

from parlour.live.batcher import Batcher
from parlour.store.store import OUTAGE, Store, Unavailable

FRESH = 0.8 * OUTAGE / 1000


class Heartbeat:
    def __init__(self, store: Store) -> None:
        self.node = token_hex(6)
        self.living = frozenset([self.node])
        self.answering = False
        """Whether the store answered the latest beat."""
        self._store = store
        self._beats: Batcher[None, int] = Batcher(self._beat)
        self._offset = 0.0
        self._fresh_until = 0.0

    def now(self) -> int:
        return int(monotonic() * 1000 + self._offset)

    def is_stale(self) -> bool:
        """If so there may have been an outage, and `now` is not to be trusted before a `beat`."""
        return monotonic() > self._fresh_until

    async def beat(self) -> int:
        """Service time as the store has it."""
        return await self._beats.ask(None)

    async def _beat(self, askers: Sequence[None]) -> list[int]:
        asked = monotonic()
        try:
            beat = await self._store.beat(self.node)
        except Unavailable:
            self.answering = False
            raise
        self.answering = True
        self.living = beat.nodes
        self._offset = beat.now - monotonic() * 1000
        # Counted from the question: this process may have been frozen while the answer waited.
        self._fresh_until = asked + FRESH
        return [beat.now] * len(askers)
