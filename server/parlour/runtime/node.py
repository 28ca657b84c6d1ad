"""One server process. It owns no record, and can serve any."""

from functools import partial

from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.outbox import Outbox
from parlour.runtime.records import Records
from parlour.runtime.scheduler import Scheduler
from parlour.runtime.sweep import sweep
from parlour.runtime.tasks import Tasks
from parlour.runtime.topics import Topics
from parlour.runtime.workers import Workers
from parlour.store.store import STARTS, Store


class Node:
    """Makes, starts and stops the runtime's parts. A feature is handed only those that it needs."""

    def __init__(self, store: Store, heartbeat: Heartbeat | None = None) -> None:
        self.store = store
        self.tasks = Tasks()
        self.heartbeat = heartbeat or Heartbeat(store)
        self.records = Records(store, self.heartbeat, self.tasks)
        self.topics = Topics(self.records)
        self.workers = Workers()
        self.records.declare(Outbox(self.records))

    async def start(self) -> list[str]:
        """Returns the store's warnings."""
        warnings = await self.store.open(self.topics)
        await self.heartbeat.beat()
        self.store.problems.is_logging = True
        self.records.commits.stay_ready(wanted=True)
        # Until their next beat, the other nodes would take this one for dead and drop its seeks.
        self.topics.listen(STARTS, lambda _: self.tasks.spawn(self.heartbeat.beat()))
        self.topics.publish(STARTS, b"")
        self.tasks.keep_running(self.heartbeat.interruptions.watch_loop)
        self.tasks.keep_running(partial(sweep, self.records))
        self.tasks.keep_running(Scheduler(self.records).run)
        return warnings

    async def stop(self) -> None:
        self.records.commits.stay_ready(wanted=False)
        await self.tasks.close()
        self.workers.close()
        await self.store.close()
