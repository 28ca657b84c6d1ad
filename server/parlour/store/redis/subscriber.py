"""The connections on which a node hears of other nodes' commits: one to each primary."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import closing
from time import monotonic

from redis.exceptions import MovedError, NoPermissionError

from parlour.store.problems import MEMORY_FULL, NO_NOTIFICATIONS, Problems
from parlour.store.redis.calls import pack_command
from parlour.store.redis.connection import Connection
from parlour.store.redis.errors import detail_of
from parlour.store.redis.keys import channel_of, unprefixed
from parlour.store.redis.server import TIMEOUT, Server
from parlour.store.redis.topology import Topology
from parlour.store.store import Listener

log = logging.getLogger(__name__)
PING_EVERY = 2.0
SILENCE = 5.0
RETRY_AFTER = 0.25
TOLERATED = 12
"""Failures in a row before they count as a problem."""
PING = pack_command(("PING",))


class Subscriber:
    def __init__(
        self,
        topology: Topology,
        db: int,
        listener: Listener,
        problems: Problems,
        interrupted: Callable[[], None],
    ) -> None:
        self.confirmed: set[str] = set()
        """The topics for which Redis counts this node as a listener.

        A commit publishes nothing to a lone listener on these. So where Redis may have ended a
        subscription before this node knew, `interrupted` is called.
        """
        self.topology, self.db = topology, db
        self.listener, self.problems, self.interrupted = listener, problems, interrupted
        self._by_server: dict[Server, Subscriptions] = {}
        topology.on_change = self._follow_owners

    def set(self, topic: str, wanted: bool) -> None:
        server = self.topology.owner(channel_of(topic, self.db))
        if server not in self._by_server:
            self._by_server[server] = Subscriptions(self, server)
        self._by_server[server].set(topic, wanted)

    def _follow_owners(self) -> None:
        for server, subscriptions in list(self._by_server.items()):
            for topic in list(subscriptions.wanted):
                if self.topology.owner(channel_of(topic, self.db)) is not server:
                    if topic in self.confirmed:  # A commit may be on its way to the new owner.
                        self.interrupted()
                    subscriptions.set(topic, wanted=False)
                    self.set(topic, wanted=True)
            if not subscriptions.wanted:
                self._by_server.pop(server).end()

    async def close(self) -> None:
        self.topology.on_change = lambda: None
        await asyncio.gather(
            *(subscriptions.end() for subscriptions in self._by_server.values()),
            return_exceptions=True,
        )


class Subscriptions:
    def __init__(self, subscriber: Subscriber, server: Server) -> None:
        self.wanted: set[str] = set()
        self._subscriber = subscriber
        self._server = server
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self._ended = False
        self._failures = 0
        self._task = asyncio.create_task(self._run())

    def end(self) -> asyncio.Task[None]:
        self._ended = True
        self._task.cancel()
        return self._task

    def set(self, topic: str, wanted: bool) -> None:
        if wanted:
            self.wanted.add(topic)
        else:
            self.wanted.discard(topic)
            self._subscriber.confirmed.discard(topic)
        self._changed.add(topic)
        self._wake.set()

    async def _run(self) -> None:
        # A task group that fails just as it is cancelled swallows the cancellation.
        while not self._ended:
            try:
                with closing(await self._server.connect(monotonic() + TIMEOUT)) as connection:
                    self._changed = set(self.wanted)
                    async with asyncio.TaskGroup() as tasks:
                        tasks.create_task(self._write(connection))
                        tasks.create_task(self._read(connection))
            except* Exception as errors:
                self._failed(errors.exceptions[0])
            finally:
                self._subscriber.confirmed.difference_update(self.wanted)
            await asyncio.sleep(RETRY_AFTER)

    def _failed(self, error: Exception) -> None:
        log.debug("Notifications are interrupted: %s", type(error).__name__)
        self._failures += 1
        self._subscriber.interrupted()
        problems = self._subscriber.problems
        # While all of Redis is away, a second problem would only mislead.
        is_alone = problems.last_seen.keys() <= {NO_NOTIFICATIONS, MEMORY_FULL}
        if isinstance(error, NoPermissionError) or (self._failures > TOLERATED and is_alone):
            problems.report(NO_NOTIFICATIONS, detail_of(error))

    async def _write(self, connection: Connection) -> None:
        db = self._subscriber.db
        while True:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            commands = [
                ("SSUBSCRIBE" if topic in self.wanted else "SUNSUBSCRIBE", channel_of(topic, db))
                for topic in changed
            ]
            connection.send(b"".join(map(pack_command, commands)) or PING)
            alarm = asyncio.get_running_loop().call_later(PING_EVERY, self._wake.set)
            await self._wake.wait()
            alarm.cancel()

    async def _read(self, connection: Connection) -> None:
        subscriber = self._subscriber
        while True:
            for reply in await connection.read(1, monotonic() + SILENCE):
                if isinstance(reply, MovedError):
                    subscriber.topology.moved(reply, self._server)
                elif isinstance(reply, Exception):
                    raise reply
                elif reply[0] == b"smessage":
                    name, _, value = reply[2].partition(b"\n")
                    subscriber.listener.notified(unprefixed(name), value)
                elif reply[0] in (b"ssubscribe", b"sunsubscribe"):
                    self._answered(unprefixed(reply[1]), is_subscribed=reply[0] == b"ssubscribe")

    def _answered(self, topic: str, *, is_subscribed: bool) -> None:
        subscriber = self._subscriber
        if topic not in self.wanted:
            return
        if is_subscribed:
            self._failures = 0
            subscriber.confirmed.add(topic)
            subscriber.listener.resumed(topic)
        else:  # Its slot has moved. Subscribing again gets the address of the new owner.
            if topic in subscriber.confirmed:
                subscriber.confirmed.remove(topic)
                subscriber.interrupted()
            self.set(topic, wanted=True)
