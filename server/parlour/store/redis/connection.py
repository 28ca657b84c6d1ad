"""One connection to Redis. redis-py opens it, with TLS and the login, and hiredis reads it.

redis-py's own reading, through streams and with a timer for each reply, is too slow for a move.
Taking over its transport needs an attribute that is not public, so its version is bounded.
"""

import asyncio
from math import inf
from time import monotonic
from typing import Any, Self, cast

import hiredis
from redis import ConnectionError, InvalidResponse
from redis.asyncio.connection import AbstractConnection, DefaultParser


class Connection(asyncio.Protocol):
    """An error that Redis answers with is a reply like any other, of one of redis-py's classes."""

    def __init__(self, writer: asyncio.StreamWriter) -> None:
        self._writer = writer
        """Only kept, since it closes the transport when it is collected."""
        self._transport = cast(asyncio.Transport, writer.transport)
        self._transport.set_protocol(self)
        self._loop = asyncio.get_running_loop()
        self._parser = hiredis.Reader(InvalidResponse, DefaultParser.parse_error)
        self._replies: list[Any] = []
        self._reading: asyncio.Future[list[Any]] | None = None
        self._wanted, self._deadline = 0, 0.0
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at = inf
        self._failure: Exception | None = None

    @classmethod
    async def open(cls, login: AbstractConnection, deadline: float) -> Self:
        """Deadlines are times of `monotonic`."""
        try:
            async with asyncio.timeout(deadline - monotonic()):
                await login.connect()  # type: ignore[no-untyped-call]
            writer, login._writer = login._writer, None
            assert writer
            return cls(writer)
        finally:
            await login.disconnect(nowait=True)

    def is_sound(self) -> bool:
        """It is open, and Redis has said nothing that is yet to be read."""
        return not (self._replies or self._transport.is_closing())

    def send(self, data: bytes) -> None:
        """If it has closed, the next read says so."""
        if not self._transport.is_closing():
            self._transport.write(data)

    def read(self, count: int, deadline: float) -> asyncio.Future[list[Any]]:
        """All the replies that have come, once there are that many."""
        self._reading = reading = self._loop.create_future()
        self._wanted, self._deadline = count, deadline
        if deadline < self._alarm_at:
            self._check_deadline()
        if len(self._replies) >= count or self._failure:
            self._answer()
        return reading

    def _check_deadline(self) -> None:
        """One timer serves many reads, since nearly all are answered long before it rings."""
        self._stop_alarm()
        if self._reading is None:
            return
        if (left := self._deadline - monotonic()) > 0:
            self._alarm = self._loop.call_later(left, self._check_deadline)
            self._alarm_at = self._deadline
        else:
            self._fail(TimeoutError())

    def _stop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_at = None, inf

    def data_received(self, data: bytes) -> None:
        parser = self._parser
        parser.feed(data)
        try:
            while (reply := parser.gets()) is not False:
                self._replies.append(reply)
        except InvalidResponse as error:
            self._fail(error)
        self._answer()

    def _answer(self) -> None:
        if (reading := self._reading) is None or reading.done():
            return
        if len(self._replies) >= self._wanted:
            reading.set_result(self._replies)
            self._reading, self._replies = None, []
        elif self._failure:
            reading.set_exception(self._failure)
            self._reading = None

    def connection_lost(self, exc: Exception | None) -> None:
        self._fail(ConnectionError(exc or "Connection closed by server"))

    def _fail(self, error: Exception) -> None:
        self._failure = self._failure or error
        self.close()
        self._answer()

    def close(self) -> None:
        self._transport.abort()
        self._stop_alarm()
