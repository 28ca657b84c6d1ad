"""One Redis process, and a pipeline of calls to it.

redis-py's connections do the logging in, TLS and parsing. Its clients are not used: they resend
after a lost reply, or can't send WAIT on the connection that wrote.
"""

import asyncio
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from redis import RedisError, ResponseError
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import AuthenticationError, NoScriptError, ReadOnlyError, TryAgainError

from parlour.store.redis.address import Address, Endpoint
from parlour.store.redis.calls import Call, Script, command, pack_command
from parlour.store.redis.errors import FULL, ErrorReply, LoginRefused, Stalled, detail_of
from parlour.store.store import Unavailable

TIMEOUT = 2.0
WAIT_MS = 1500
CONNECTIONS = 16
TOUCH = Script("touch")


class Wait(Enum):
    """What the replicas must have before a reply is used, with `--wait-replicas`."""

    NOTHING = auto()
    WRITTEN = auto()
    READ = auto()


class Server:
    def __init__(
        self, address: Address, endpoint: Endpoint, replicas: int = 0, *, sentinel: bool = False
    ) -> None:
        self.endpoint = endpoint
        self._address = address
        self._replicas = replicas
        self._is_sentinel = sentinel
        self._idle: list[AbstractConnection] = []
        self._connection_limit = asyncio.Semaphore(CONNECTIONS)
        self._closed = False

    def connection(self) -> AbstractConnection:
        return self._address.connection(self.endpoint, sentinel=self._is_sentinel)

    async def run(self, calls: Sequence[Call], wait: Wait = Wait.NOTHING) -> list[Any]:
        """A reply or a ResponseError for each call. A call that may have run is never resent."""
        connection = None
        try:
            async with asyncio.timeout(TIMEOUT), self._connection_limit:
                connection = await self._idle_connection()
                if connection is None:
                    connection = self.connection()
                    await self._connect(connection)
                replies = await _exchange(connection, calls)
                if self._replicas and wait is not Wait.NOTHING:
                    replies = await self._replicated(connection, calls, replies, wait)
            if self._closed:
                raise Unavailable("the primary has changed")
            self._idle.append(connection)
            connection = None
        except TimeoutError:
            await self.close_idle_connections()
            raise Stalled(f"no answer within {TIMEOUT:g} s") from None
        except (RedisError, OSError) as error:
            await self.close_idle_connections()
            failure = LoginRefused if isinstance(error, AuthenticationError) else Unavailable
            raise failure(detail_of(error)) from None
        finally:
            if connection:
                await connection.disconnect(nowait=True)
        return replies

    async def ask(self, *calls: Call) -> list[Any]:
        replies = await self.run(calls)
        for reply in replies:
            if isinstance(reply, ResponseError):
                raise ErrorReply(str(reply))
        return replies

    async def info(self, section: str = "") -> dict[str, str]:
        return _fields(*await self.ask(command("INFO", section)))

    async def _idle_connection(self) -> AbstractConnection | None:
        while self._idle:
            connection = self._idle.pop()
            try:
                if not await connection.can_read():
                    return connection
            except RedisError:
                pass  # Closed at the far end while it was idle.
            await connection.disconnect(nowait=True)
        return None

    async def _connect(self, connection: AbstractConnection) -> None:
        await connection.connect()  # type: ignore[no-untyped-call]
        await connection.send_packed_command(command("INFO").packed())
        info = _fields(await connection.read_response())
        # A replica would answer reads with old values. In a cluster it redirects them.
        if info.get("role") == "slave" and info.get("cluster_enabled") != "1":
            raise Unavailable("it is a replica, not a primary")

    async def _replicated(
        self, connection: AbstractConnection, calls: Sequence[Call], replies: list[Any], wait: Wait
    ) -> list[Any]:
        pairs = zip(calls, replies, strict=True)
        served = next((call for call, reply in pairs if not isinstance(reply, Exception)), None)
        if served is None:
            return replies
        if wait is Wait.READ:
            # WAIT covers only this connection's writes, and what was read may be another's.
            # Replication keeps order, so once an empty write arrives, all earlier ones have.
            touch = TOUCH([served.key])
            touch.asking = served.asking
            if await _exchange(connection, [touch]) != [1]:
                return [TryAgainError("a read could not be confirmed")] * len(calls)
        await connection.send_packed_command(pack_command(("WAIT", self._replicas, WAIT_MS)))
        count = await connection.read_response()
        if count < self._replicas:
            raise Stalled(f"{count} of the {self._replicas} replicas of --wait-replicas answered")
        return replies

    async def close_idle_connections(self) -> None:
        idle, self._idle = self._idle, []
        for connection in idle:
            await connection.disconnect(nowait=True)

    async def close(self) -> None:
        """Calls in flight fail even if Redis answers them, since it is no longer the primary."""
        self._closed = True
        await self.close_idle_connections()


async def _exchange(connection: AbstractConnection, calls: Sequence[Call]) -> list[Any]:
    await connection.send_packed_command([call.packed() for call in calls], check_health=False)
    replies, unknown, full = [], [], []
    for call in calls:
        if call.asking:
            await connection.read_response()
        try:
            replies.append(await connection.read_response())
        except ReadOnlyError:
            raise  # No longer a primary: a new connection may reach the one that is.
        except ResponseError as error:
            if isinstance(error, NoScriptError):
                unknown.append(len(replies))
            elif FULL in str(error):
                full.append(error)
            replies.append(error)
    if full:
        await _add_sizes(connection, full)
    if unknown:
        again = await _exchange(connection, [calls[at].with_source() for at in unknown])
        for at, reply in zip(unknown, again, strict=True):
            replies[at] = reply
    return replies


async def _add_sizes(connection: AbstractConnection, errors: Sequence[ResponseError]) -> None:
    """Redis says only that it is full. The host needs to know by how much."""
    await connection.send_packed_command(command("INFO", "memory").packed())
    info = _fields(await connection.read_response())
    used, most = (info.get(f"{name}_human", "?") for name in ("used_memory", "maxmemory"))
    for error in errors:
        error.args = (f"it uses {used}, and its {FULL} is {most}",)


def _fields(info: bytes) -> dict[str, str]:
    return dict(line.partition(":")[::2] for line in info.decode(errors="replace").splitlines())
