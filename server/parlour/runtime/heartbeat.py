"""Service time, calendar time, and which nodes are alive."""

from collections.abc import Callable, Mapping, Sequence
from secrets import token_hex
from time import monotonic, time

from parlour.runtime.batcher import Batcher
from parlour.runtime.interruptions import Interruptions
from parlour.store.problems import DAMAGED
from parlour.store.store import OUTAGE, Beat, Store, Unavailable

FRESH = 0.8 * OUTAGE / 1000
SILENT = 2000
"""A node that has sent no beat for this long may be dead or frozen, though its lease runs on."""


class Heartbeat:
    def __init__(self, store: Store) -> None:
        self.node = token_hex(6)
        self.living = frozenset([self.node])
        self.last_beats: Mapping[str, int] = {}
        """Each node's latest beat, including nodes that died in the last hour."""
        self.interruptions = Interruptions(self.now)
        self.when_nodes_die: list[Callable[[frozenset[str]], None]] = []
        self.answering = False
        """Whether the store answered the latest beat."""
        self.latest = 0
        """The service time of that beat."""
        self.news_lost = 0
        """When a notification may last have been lost, by any node."""
        self.store = store
        self._beats: Batcher[None, Beat] = Batcher(self._beat)
        self._offset = 0.0
        self._unix_offset = 0
        self._fresh_until = 0.0

    def now(self) -> int:
        """Service time in milliseconds: the store's time, less its outages."""
        return int(monotonic() * 1000 + self._offset)

    def unix_now(self) -> int:
        """Calendar time in milliseconds, by the store's clock."""
        return self.now() + self._unix_offset

    def is_stale(self) -> bool:
        """If so there may have been an outage, and `now` is not to be trusted before a `beat`."""
        return monotonic() > self._fresh_until

    def call_failed(self, seconds_ago: float) -> None:
        """The store did not answer a call that was made then."""
        # A damaged record interrupts nobody else's game.
        if self.store.problems.latest is not DAMAGED:
            self.interruptions.store_failed(self.now() - int(1000 * seconds_ago))

    async def beat(self) -> Beat:
        return await self._beats.ask(None)

    async def _ask_store(self) -> Beat:
        return await self.store.beat(self.node)

    async def _beat(self, askers: Sequence[None]) -> list[Beat]:
        asked = monotonic()
        self.interruptions.beat_sent()
        try:
            beat = await self._ask_store()
        except Unavailable:
            self.answering = False
            self.interruptions.store_failed(self.latest)
            raise
        self.store.problems.forget_old()
        dead, self.living = self.living - beat.nodes, beat.nodes
        self.answering, self.latest, self.last_beats = True, beat.now, beat.last_beats
        # A node that falls silent may have stored what it had yet to publish.
        silences = (last + SILENT for last in beat.last_beats.values() if last + SILENT < beat.now)
        self.news_lost = max([beat.news_lost, *silences])
        self.interruptions.store_answered(beat.now)
        self._offset, self._unix_offset = beat.now - monotonic() * 1000, beat.unix - beat.now
        # Counted from the question: this process may have been frozen while the answer waited.
        self._fresh_until = asked + FRESH
        for listener in self.when_nodes_die if dead else ():
            listener(dead)
        return [beat] * len(askers)


class Onlooker(Heartbeat):
    """For a command. Real beats would run the clocks of a store that no node is serving."""

    async def _ask_store(self) -> Beat:
        return Beat(await self.store.service_time(), self.living, {}, int(time() * 1000), 0)
