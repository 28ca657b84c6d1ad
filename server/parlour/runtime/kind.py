"""What a kind of record declares. The runtime does the rest."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic
from zlib import crc32

from parlour.runtime.effects import Effect, Receiver, V
from parlour.runtime.stored import unpack
from parlour.store.store import NEVER

ALL_RECORDS = "records"


class Kind(Generic[V]):
    """Only `prefix` and `type` are required. Only the two `when` methods have side effects."""

    prefix: ClassVar[str]
    """Its records' keys are `prefix:id`."""
    type: type[V]
    backed_up: ClassVar[bool] = True
    catalogue: ClassVar[str] = ALL_RECORDS
    """The index in which a backup finds its records."""
    parent: ClassVar[str | None] = None
    """The prefix of the record whose id it shares, and with which it is backed up and deleted."""
    receivers: Sequence[Receiver[Any, V]] = ()

    def key(self, record_id: str) -> str:
        return f"{self.prefix}:{record_id}"

    def decode(self, data: bytes) -> V:
        """Raises Refusal for what this node can't read."""
        return unpack(data, self.type)

    def log_entry(self, old: V, new: V) -> bytes:
        """What a change adds to the record's log, if anything."""
        return b""

    def first_log_entry(self, new: V) -> bytes:
        """The same for a new record, unless its creator supplies the entry."""
        return b""

    def due(self, record_id: str, value: V, now: int) -> int:
        """The service time at which to call `when_due`."""
        return NEVER

    async def when_due(self, record_id: str, value: V, now: int) -> None:
        """Any node may be called, and two at once. It must move the due time on."""

    async def when_calendar_due(self, record_id: str, value: V, unix_now: int) -> None:
        """The same for `calendar_due`."""

    def is_routine(self, old: V, new: V) -> bool:
        """True for a frequent change, such as a move, which then skips four calls.

        So it must need no `prepare`, and change no index, calendar due time or effect.
        """
        return False

    def keeps_due(self, old: V, new: V) -> bool:
        """True if a routine change surely leaves the due time alone, so `due` need not be asked."""
        return False

    def prepare(self, old: V | None, new: V) -> V:
        """Completes a decided value, with what no decision should have to remember."""
        return new

    def calendar_due(self, value: V) -> int:
        """The Unix time at which to call `when_calendar_due`. No outage puts it off."""
        return NEVER

    def indexes(self, value: V) -> Mapping[str, int]:
        """The indexes that list the record, with its score in each."""
        return {}

    def effects(self, record_id: str, old: V | None, new: V) -> Iterable[Effect]:
        """They are stored in the same commit. `old` is None at creation."""
        return ()

    def effects_of_deletion(self, record_id: str, old: V) -> Iterable[Effect]:
        return ()

    def effect_answered(self, value: V, effect: Effect, *, accepted: bool) -> V | None:
        """The sender's next value, once a receiver has answered. It may be asked twice."""
        return value

    def restored(self, value: V, shift: int) -> V | None:
        """A backup's value with `shift` added to its service times, or None to leave it out."""
        return value

    def last_service_time(self, value: V) -> int:
        """Where its time stands in the backup of a store that has lost its own."""
        return 0


def spread(record_id: str, after: int, within: int) -> int:
    """A time soon after `after` that depends on the id, so that records don't come due together.

    It changes only once in `within`, so most commits leave the due time as it is.
    """
    return after + 1 + (crc32(record_id.encode()) * within // 2**32 - after - 1) % within
