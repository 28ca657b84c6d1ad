"""The interface that both stores offer. It knows nothing of games.

A key is `kind:id`, and an id is `topic` or `topic/part`. Records of one topic share a bucket and a
notification channel.
A value starts with its stamp: its version, then a random tag, since after a failover two
different values can have the same version.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

from parlour.store.problems import Problems

FORMAT = 1
STAMP_SIZE = 16
ABSENT = b""
"""The value, and the stamp, of a record that doesn't exist."""
NEVER = -1
LOWEST_SCORE = -(2**53)
RANKED = "ranked:"
"""Starts the name of an index whose `rank` and `count` stay quick however long it grows."""
LOG_PART = 2000
"""How much of a log is read at once, so that a long one holds up no commit."""
OUTAGE = 3000
"""A longer gap between heartbeats, in milliseconds, is left out of service time."""
NODE_LEASE = 5000
NODE_MEMORY = 3_600_000
CLAIM_LEASE = 3000
STARTS = "starts"
"""The topic on which a node says that it has started.

Every node must listen to it: one that finds no other listener there publishes no commits.
"""
RECEIPTS_OUTLAST = 30 * 86_400_000
"""A deleted record's receipts stay this long, so that a late effect doesn't create it again."""


class StoreError(Exception):
    """The store can't be opened. The text is one line, with the cause and the cure."""


class Unavailable(Exception):
    """The store did not answer, so a write may or may not have happened."""


class Postponed(Unavailable):
    """The write certainly did not happen, and can be tried again in a moment."""


class Damaged(Unavailable):
    """What was asked for is on a damaged part of the disk. Trying again won't help."""


class PartialFailure(Unavailable):
    """Some items of a batch failed, as their shard is out or their record is damaged."""

    def __init__(self, results: Sequence[Any]) -> None:
        super().__init__(next(str(r) for r in results if isinstance(r, Unavailable)))
        self.results = results
        """For each item of the batch, its result or an Unavailable."""


class Write(Struct, gc=False):
    key: str
    expected: bytes
    """The stamp that the record must have."""
    value: bytes | None
    """ABSENT deletes the record, its log and its due time. None only sets the due time."""
    entry: bytes = b""
    """Appended to the log, unless empty."""
    due: int | None = None
    """None leaves the due time as it is."""
    indexes: Sequence[tuple[str, int | None]] = ()
    """The record's score in each index that changes, within ±2**53. None takes it out."""
    calendar: int | None = None
    """A second due time, in Unix time. Only NEVER removes it, at a deletion too."""
    receipt: str = ""
    """Kept with the record. The write is refused if the record already has it."""
    alongside: "Sequence[Write]" = ()
    """Writes of the same topic that happen if this one does. Their stamps are not compared."""
    log: Sequence[bytes] = ()
    receipts: Sequence[str] = ()
    """These two are for a record that is restored from a backup."""


class Dump(NamedTuple):
    """All that is stored of a record, as it stood at one moment."""

    value: bytes
    log: list[bytes]
    receipts: list[str]


class Row(NamedTuple):
    """A place in an index. An index runs from the greatest Row to the least."""

    score: int
    key: str


class Size(NamedTuple):
    """In bytes."""

    used: int
    free: int | None
    """None if the store has no limit of its own."""


class Beat(Struct, frozen=True):
    now: int
    """Service time, in milliseconds."""
    nodes: frozenset[str]
    """The nodes that are alive."""
    last_beats: Mapping[str, int]
    """The service time of each node's latest beat. A dead node is left out after NODE_MEMORY."""
    unix: int
    """The store's calendar time, in milliseconds, so that all nodes agree on it."""
    news_lost: int
    """The service time at which any node last had reason to think that a notification was lost."""
    is_standing: bool = False
    """Service time stands still, since a part of the store takes no commits."""


class Share(NamedTuple):
    """The part of the due work that one node looks at. A store for a single node ignores it."""

    place: int = 0
    of: int = 1
    """The node's place, from 0, among this many nodes."""
    keys: Collection[str] = ()
    """It also includes these records."""


EVERYTHING = Share()


class Listener(Protocol):
    def notified(self, key: str, value: bytes) -> None:
        """Another node wrote this. A hint only: it may come late, twice or never."""

    def resumed(self, topic: str) -> None:
        """Notifications flow from now on, and earlier ones may have been missed."""


def id_of(key: str) -> str:
    return key.partition(":")[2]


def topic_of(key: str) -> str:
    return key.partition(":")[2].partition("/")[0]


class Store(ABC):
    """Any call may raise Unavailable; `commit`, `load` and `stamps` may raise PartialFailure."""

    place: str
    """Where the data is, fit to print: it holds no password."""

    def __init__(self) -> None:
        self.problems = Problems()
        self.is_read_only = False
        """True if the latest beat was answered, but found that no change would be taken."""

    @abstractmethod
    async def open(self, listener: Listener | None = None) -> list[str]:
        """Raises StoreError. Returns warnings about settings that weaken durability."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def commit(self, writes: Sequence[Write]) -> list[bool]:
        """Do each write wholly if its stamp is as expected, or not at all. Keys must differ."""

    @abstractmethod
    async def load(self, keys: Sequence[str]) -> list[bytes]: ...

    @abstractmethod
    async def stamps(self, keys: Sequence[str]) -> list[bytes]: ...

    @abstractmethod
    async def history(self, key: str) -> tuple[bytes, list[bytes]]:
        """A value and its log, as they stood at one moment.

        A log only grows, so its parts fit the value that is read with the last. Each part
        starts with the entry that ended the one before, or else the record was deleted meanwhile.
        """

    @abstractmethod
    async def dump(self, key: str) -> Dump: ...

    @abstractmethod
    async def has_receipt(self, key: str, receipt: str) -> bool: ...

    @abstractmethod
    async def page(self, index: str, count: int, after: Row | None = None) -> list[Row]:
        """The first rows, or those that follow `after`, which need not be in the index."""

    @abstractmethod
    async def rank(self, index: str, key: str) -> int | None:
        """The number of the key's row, from 1. None if it is not in the index."""

    @abstractmethod
    async def count(self, index: str, at_least: int = LOWEST_SCORE) -> int:
        """How many keys have that score or a higher one."""

    @abstractmethod
    async def beat(self, node: str) -> Beat:
        """Advance service time, unless this ends an outage, and renew the node's lease."""

    @abstractmethod
    async def service_time(self) -> int:
        """The time that a beat would give now. It writes nothing."""

    @abstractmethod
    async def claim_due(
        self, now: int, count: int, calendar: bool = False, share: Share = EVERYTHING
    ) -> tuple[list[str], int | None]:
        """Keys that are due, put off by CLAIM_LEASE in case this node dies; and the next time.

        With `calendar`, all these times are Unix time.
        """

    @abstractmethod
    async def erase(self, key: str) -> None:
        """Delete a record that can't be read, and search every index for it. This is slow."""

    def stop_claiming(self, key: str) -> None:
        """For a record that is Damaged. It holds until the store is opened again."""
        raise NotImplementedError("Only a store that raises Damaged needs this.")

    async def look_for_damage(self) -> None:  # noqa: B027
        """Reads all of a store that can be Damaged, and reports to `problems`. This is slow."""

    async def salvage_keys(self) -> set[str]:
        """All the keys that can still be found in a damaged store, by a slow search.

        From then on, `load` and `dump` also find the records whose index entry is damaged.
        """
        raise NotImplementedError("Only a store that raises Damaged needs this.")

    @abstractmethod
    async def size(self) -> Size: ...

    async def have_subscribers(self, topics: Sequence[str]) -> list[bool]:
        """Whether any node is known to listen to each."""
        return [False] * len(topics)

    @abstractmethod
    def subscribe(self, topic: str) -> None: ...

    @abstractmethod
    def unsubscribe(self, topic: str) -> None: ...

    @abstractmethod
    async def notify(self, key: str, value: bytes) -> None:
        """Tell other nodes something without storing it."""
