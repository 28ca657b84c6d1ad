"""The connections on which a node hears of other nodes' commits: one to each primary."""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic

from redis.asyncio.connection import AbstractConnection
from redis.exceptions import MovedError, NoPermissionError

from parlour.store.problems import MEMORY_FULL, NO_NOTIFICATIONS, Problems
from parlour.store.redis.calls import pack_command
from parlour.store.redis.errors import detail_of
from parlour.store.redis.keys import channel_of, unprefixed
from parlour.store.redis.server import TIMEOUT, Server
from parlour.store.redis.topology import Topology
from parlour.store.store import Listener

log = logging.getLogger(__name__)
PING_EVERY = 2.0
SILENCE = 4.0
WATCH_EVERY = 0.5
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
        """The topics for which Redis counts this node as a listener."""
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
        self._has_heard = False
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
            connection = self._server.connection()
            try:
                async with asyncio.timeout(TIMEOUT):
                    await connection.connect()  # type: ignore[no-untyped-call]
                self._changed = set(self.wanted)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._write(connection))
                    tasks.create_task(self._read(connection))
                    tasks.create_task(self._watch())
            except* Exception as errors:
                self._failed(errors.exceptions[0])
            finally:
                self._subscriber.confirmed.difference_update(self.wanted)
                await connection.disconnect(nowait=True)
            await asyncio.sleep(RETRY_AFTER)

    def _failed(self, error: Exception) -> None:
        log.debug("Notifications are interrupted: %s", type(error).__name__)
        self._failures += 1
        # Its commits count on a subscription that Redis may have dropped already.
        self._subscriber.interrupted()
        problems = self._subscriber.problems
        # While all of Redis is away, a second problem would only mislead.
        is_alone = problems.last_seen.keys() <= {NO_NOTIFICATIONS, MEMORY_FULL}
        if isinstance(error, NoPermissionError) or (self._failures > TOLERATED and is_alone):
            problems.report(NO_NOTIFICATIONS, detail_of(error))

    async def _write(self, connection: AbstractConnection) -> None:
        db = self._subscriber.db
        # Sending on a closed connection would open a new one, without its subscriptions.
        while connection.is_connected:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            commands = [
                ("SSUBSCRIBE" if topic in self.wanted else "SUNSUBSCRIBE", channel_of(topic, db))
                for topic in changed
            ]
            await connection.send_packed_command(list(map(pack_command, commands)) or PING)
            alarm = asyncio.get_running_loop().call_later(PING_EVERY, self._wake.set)
            await self._wake.wait()
            alarm.cancel()

    async def _watch(self) -> None:
        """A time-out on each read would cost more than the notification that it reads."""
        heard_at = monotonic()
        while monotonic() - heard_at < SILENCE:
            await asyncio.sleep(WATCH_EVERY)
            if self._has_heard:
                self._has_heard, heard_at = False, monotonic()
        raise TimeoutError("Redis has gone silent")

    async def _read(self, connection: AbstractConnection) -> None:
        subscriber = self._subscriber
        while True:
            try:
                reply = await connection.read_response()
            except MovedError as redirection:
                subscriber.topology.moved(redirection, self._server)
                continue
            self._has_heard = True
            if reply[0] == b"smessage":
                name, _, value = reply[2].partition(b"\n")
                subscriber.listener.notified(unprefixed(name), value)
            elif reply[0] == b"ssubscribe" and (topic := unprefixed(reply[1])) in self.wanted:
                self._failures = 0
                subscriber.confirmed.add(topic)
                subscriber.listener.resumed(topic)
            elif reply[0] == b"sunsubscribe" and (topic := unprefixed(reply[1])) in self.wanted:
                # Its slot has moved. Subscribing again gets the address of the new owner.
                subscriber.confirmed.discard(topic)
                subscriber.interrupted()
                self.set(topic, wanted=True)
