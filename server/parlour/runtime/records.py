"""The cache: the declared kinds, and those of their records that this node is using."""

from typing import Any
from weakref import WeakValueDictionary

from parlour.runtime.cached_record import CachedRecord, Watcher
from parlour.runtime.effects import V
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.kind import Kind
from parlour.runtime.store_access import StoreAccess
from parlour.runtime.tasks import Tasks
from parlour.store.store import Store


class Records(StoreAccess):
    def __init__(self, store: Store, heartbeat: Heartbeat, tasks: Tasks) -> None:
        super().__init__(store, heartbeat, tasks)
        self._watchers: dict[str, Watcher[Any]] = {}
        self.cache: WeakValueDictionary[str, CachedRecord[Any]] = WeakValueDictionary()
        """A record stays for as long as anything refers to it, so a key never has two."""

    def declare(self, kind: Kind[V], watcher: Watcher[V] | None = None) -> None:
        assert kind.prefix not in self.kinds, f"Two kinds have the prefix {kind.prefix}."
        if kind.parent:  # Or a backup would leave it out.
            parent = self.kinds[kind.parent]
            assert not parent.parent, f"The parent of {kind.prefix} has one itself."
            assert parent.backed_up or not kind.backed_up, f"No backup has {parent.prefix}."
        self.kinds[kind.prefix], self._watchers[kind.prefix] = kind, watcher or Watcher()

    def get(self, kind: Kind[V], record_id: str) -> CachedRecord[V]:
        """It has no value until it is refreshed or changed."""
        key = f"{kind.prefix}:{record_id}"
        if (record := self.cache.get(key)) is None:
            watcher = self._watchers[kind.prefix]
            record = self.cache[key] = CachedRecord(self, kind, watcher, record_id, key)
        return record

    def find(self, key: str) -> CachedRecord[Any] | None:
        """Like `get`. None if no declared kind has such keys."""
        prefix, _, record_id = key.partition(":")
        return self.get(self.kinds[prefix], record_id) if prefix in self.kinds else None

    def mark_stale(self, key: str) -> None:
        """Have the sweep compare this record with the store next."""
        if key in self.cache:
            self.stale.add(key)
