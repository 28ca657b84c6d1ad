"""What all cached records share on their way to the store."""

from collections.abc import Callable
from typing import Any

from parlour.runtime.batcher import Batcher
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.kind import Kind
from parlour.runtime.tasks import Tasks
from parlour.store.store import Store


class StoreAccess:
    def __init__(self, store: Store, heartbeat: Heartbeat, tasks: Tasks) -> None:
        self.store, self.heartbeat, self.tasks = store, heartbeat, tasks
        self.kinds: dict[str, Kind[Any]] = {}
        self.stale: set[str] = set()
        """The keys that the sweep compares with the store next."""
        self.commits = Batcher(store.commit, heartbeat.call_failed)
        # Apart from `commits`, since two writes of one batch may not have the same key.
        self.reschedules = Batcher(store.commit)
        self.loads = Batcher(store.load, heartbeat.call_failed)
        self.due_time_set: Callable[[str, int], None] = lambda key, due: None
