"""The connection on which a node hears of other nodes' commits."""

import asyncio
import logging
from collections.abc import Callable

from redis import RedisError
from redis.asyncio.connection import AbstractConnection

from parlour.store.redis.keys import channel_of, unprefixed
from parlour.store.store import Listener

log = logging.getLogger(__name__)
PING_EVERY = 2.0
SILENCE = 5.0
RETRY_AFTER = 0.25


class Subscriber:
    def __init__(self, connect: Callable[[], AbstractConnection], listener: Listener) -> None:
        self.confirmed: set[str] = set()
        """The topics for which Redis counts this node as a listener."""
        self._connect = connect
        self._listener = listener
        self._wanted: set[str] = set()
        self._changed: set[str] = set()
        self._wake = asyncio.Event()
        self._task = asyncio.create_task(self._run())

    def set(self, topic: str, wanted: bool) -> None:
        if wanted:
            self._wanted.add(topic)
        else:
            self._wanted.discard(topic)
            self.confirmed.discard(topic)
        self._changed.add(topic)
        self._wake.set()

    async def close(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        while True:
            connection = self._connect()
            try:
                await connection.connect()  # type: ignore[no-untyped-call]
                self._changed = set(self._wanted)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._write(connection))
                    tasks.create_task(self._read(connection))
            except* (RedisError, OSError) as errors:
                log.debug("Notifications are interrupted: %s", errors.exceptions[0])
            finally:
                self.confirmed.clear()
                await connection.disconnect(nowait=True)
            await asyncio.sleep(RETRY_AFTER)

    async def _write(self, connection: AbstractConnection) -> None:
        while True:
            self._wake.clear()
            changed, self._changed = self._changed, set()
            commands = [
                ("SSUBSCRIBE" if topic in self._wanted else "SUNSUBSCRIBE", channel_of(topic))
                for topic in changed
            ]
            await connection.send_packed_command(connection.pack_commands(commands or [("PING",)]))
            alarm = asyncio.get_running_loop().call_later(PING_EVERY, self._wake.set)
            await self._wake.wait()
            alarm.cancel()

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            reply = await connection.read_response(timeout=SILENCE)
            if reply is None:
                raise TimeoutError("Redis has gone silent")
            if reply[0] == b"smessage":
                name, _, value = reply[2].partition(b"\n")
                self._listener.notified(unprefixed(name), value)
            elif reply[0] == b"ssubscribe" and (topic := unprefixed(reply[1])) in self._wanted:
                self.confirmed.add(topic)
                self._listener.resumed(topic)
