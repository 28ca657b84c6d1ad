"""One Redis process, and a pipeline of calls to it.

redis-py's clients are not used: they resend after a lost reply, or can't send WAIT on the
connection that wrote.
"""

import asyncio
from collections.abc import Sequence
from enum import Enum, auto
from time import monotonic
from typing import Any

from redis import RedisError, ResponseError
from redis.exceptions import AuthenticationError, NoScriptError, ReadOnlyError, TryAgainError

from parlour.store.redis.address import Address, Endpoint
from parlour.store.redis.calls import Call, Script, Word, command, pack_command
from parlour.store.redis.connection import Connection
from parlour.store.redis.errors import FULL, ErrorReply, LoginRefused, Stalled, detail_of
from parlour.store.store import Unavailable

TIMEOUT = 2.0
WAIT_MS = 1500
CONNECTIONS = 16
TOUCH = Script("touch")
ASKING = pack_command(("ASKING",))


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
        self._idle: list[Connection] = []
        self._connection_limit = asyncio.Semaphore(CONNECTIONS)
        self._closed = False

    async def connect(self, deadline: float) -> Connection:
        login = self._address.connection(self.endpoint, sentinel=self._is_sentinel)
        return await Connection.open(login, deadline)

    async def run(self, calls: Sequence[Call], wait: Wait = Wait.NOTHING) -> list[Any]:
        """A reply or a ResponseError for each call. A call that may have run is never resent."""
        deadline, limit = monotonic() + TIMEOUT, self._connection_limit
        try:
            if limit.locked():
                async with asyncio.timeout(TIMEOUT):
                    await limit.acquire()
            else:  # A timer would slow every move.
                await limit.acquire()
            connection = None
            try:
                if (connection := self._idle_connection()) is None:
                    connection = await self.connect(deadline)
                    await _require_primary(connection, deadline)
                replies = await _exchange(connection, calls, deadline)
                if self._replicas and wait is not Wait.NOTHING:
                    replies = await self._replicated(connection, calls, replies, wait, deadline)
                if self._closed:
                    raise Unavailable("the primary has changed")
                self._idle.append(connection)
                connection = None
            finally:
                limit.release()
                if connection:
                    connection.close()
        except TimeoutError:
            self.close_idle_connections()
            raise Stalled(f"no answer within {TIMEOUT:g} s") from None
        except (RedisError, OSError) as error:
            self.close_idle_connections()
            failure = LoginRefused if isinstance(error, AuthenticationError) else Unavailable
            raise failure(detail_of(error)) from None
        return replies

    async def ask(self, *calls: Call) -> list[Any]:
        replies = await self.run(calls)
        for reply in replies:
            if isinstance(reply, ResponseError):
                raise ErrorReply(str(reply))
        return replies

    async def info(self, section: str = "") -> dict[str, str]:
        return _fields(*await self.ask(command("INFO", section)))

    def _idle_connection(self) -> Connection | None:
        while self._idle:
            if (connection := self._idle.pop()).is_sound():
                return connection
            connection.close()
        return None

    async def _replicated(
        self,
        connection: Connection,
        calls: Sequence[Call],
        replies: list[Any],
        wait: Wait,
        deadline: float,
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
            if await _exchange(connection, [touch], deadline) != [1]:
                return [TryAgainError("a read could not be confirmed")] * len(calls)
        count = await _ask(connection, deadline, "WAIT", self._replicas, WAIT_MS)
        if count < self._replicas:
            raise Stalled(f"{count} of the {self._replicas} replicas of --wait-replicas answered")
        return replies

    def close_idle_connections(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def close(self) -> None:
        """Calls in flight fail even if Redis answers them, since it is no longer the primary."""
        self._closed = True
        self.close_idle_connections()


async def _ask(connection: Connection, deadline: float, *words: Word) -> Any:
    connection.send(pack_command(words))
    reply, *_ = await connection.read(1, deadline)
    if isinstance(reply, RedisError):
        raise reply
    return reply


async def _require_primary(connection: Connection, deadline: float) -> None:
    info = _fields(await _ask(connection, deadline, "INFO"))
    # A replica would answer reads with old values. In a cluster it redirects them.
    if info.get("role") == "slave" and info.get("cluster_enabled") != "1":
        raise Unavailable("it is a replica, not a primary")


async def _exchange(connection: Connection, calls: Sequence[Call], deadline: float) -> list[Any]:
    packed, places = [], []
    for call in calls:
        if call.asking:
            packed.append(ASKING)
        places.append(len(packed))
        packed.append(pack_command(call.words))
    connection.send(b"".join(packed))
    replies = await connection.read(len(packed), deadline)
    if len(replies) != len(calls):
        replies = [replies[at] for at in places]
    for reply in replies:
        if isinstance(reply, RedisError):
            return await _handle_errors(connection, calls, replies, deadline)
    return replies


async def _handle_errors(
    connection: Connection, calls: Sequence[Call], replies: list[Any], deadline: float
) -> list[Any]:
    """Raises an error that rules out the connection, and sends the scripts that Redis lacks."""
    errors = [reply for reply in replies if isinstance(reply, RedisError)]
    for error in errors:
        # Where it is no longer a primary, a new connection may reach the one that is.
        if isinstance(error, ReadOnlyError) or not isinstance(error, ResponseError):
            raise error
    if full := [error for error in errors if FULL in str(error)]:
        # Redis says only that it is full. The host needs to know by how much.
        info = _fields(await _ask(connection, deadline, "INFO", "memory"))
        used, most = (info.get(f"{name}_human", "?") for name in ("used_memory", "maxmemory"))
        for error in full:
            error.args = (f"it uses {used}, and its {FULL} is {most}",)
    if unknown := [at for at, reply in enumerate(replies) if isinstance(reply, NoScriptError)]:
        again = await _exchange(connection, [calls[at].with_source() for at in unknown], deadline)
        for at, reply in zip(unknown, again, strict=True):
            replies[at] = reply
    return replies


def _fields(info: bytes) -> dict[str, str]:
    return dict(line.partition(":")[::2] for line in info.decode(errors="replace").splitlines())
