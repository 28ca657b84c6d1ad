"""The interface that both stores offer. It knows nothing of games.

A key is `kind:topic`. Records of one topic share a bucket and a notification channel.
A value starts with its stamp: its version, then a random tag, since after a failover two
different values can have the same version.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Sequence
from typing import Any, Protocol

from msgspec import Struct

FORMAT = 1
STAMP_SIZE = 16
ABSENT = b""
"""The value, and the stamp, of a record that doesn't exist."""
NEVER = -1
OUTAGE = 3000
"""A longer gap between heartbeats, in milliseconds, is left out of service time."""
NODE_LEASE = 5000
CLAIM_LEASE = 3000


class StoreError(Exception):
    """The store can't be opened. The text is one line, with the cause and the cure."""


class Unavailable(Exception):
    """The store did not answer, so a write may or may not have happened."""


class Postponed(Unavailable):
    """It certainly did not happen, and can be tried again in a moment."""


class Partly(Unavailable):
    """Some shards answered for their part of a batch."""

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
    """The record's score in each index that changes. None takes it out."""


class Beat(Struct, frozen=True):
    now: int
    """Service time, in milliseconds."""
    nodes: frozenset[str]
    """Those whose lease is running."""


class Listener(Protocol):
    def notified(self, key: str, value: bytes) -> None:
        """Another node wrote this. A hint only: it may come late, twice or never."""

    def resumed(self, topic: str) -> None:
        """Notifications flow from now on, and earlier ones may have been missed."""


def topic_of(key: str) -> str:
    return key.partition(":")[2]


class Store(ABC):
    """Any call may raise Unavailable; `commit`, `load` and `stamps` may raise Partly."""

    place: str
    """Where the data is, fit to print: it holds no password."""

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
        """A value and its log, as they stood at one moment."""

    @abstractmethod
    async def highest(self, index: str, count: int) -> list[str]:
        """The keys with the highest scores, highest first."""

    @abstractmethod
    def members(self, index: str) -> AsyncIterator[list[str]]:
        """All of an index's keys, a few hundred at a time, in no order and perhaps repeated."""

    @abstractmethod
    async def beat(self, node: str) -> Beat:
        """Advance service time, unless this ends an outage, and renew the node's lease."""

    @abstractmethod
    async def claim_due(self, now: int, count: int) -> tuple[list[str], int | None]:
        """Keys that are due, put off by CLAIM_LEASE in case this node dies; and the next time."""

    @abstractmethod
    def subscribe(self, topic: str) -> None: ...

    @abstractmethod
    def unsubscribe(self, topic: str) -> None: ...

    @abstractmethod
    async def notify(self, key: str, value: bytes) -> None:
        """Tell other nodes something without storing it."""
