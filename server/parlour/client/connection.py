"""One player's socket, kept open: requests, their answers, and when to send one again."""

import asyncio
import logging
import random
import secrets
import time
from collections.abc import Awaitable, Callable, Iterator
from itertools import count
from ssl import SSLContext
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from parlour.client.messages import Refused

Message = dict[str, Any]
Ask = Callable[[Message], Awaitable[Message]]
Receive = Callable[[Message], None]

MAX_REQUEST = 64 * 1024
MAX_MESSAGE = 16 * 1024 * 1024
PING_SECONDS = 5
LONGEST_PAUSE = 5.0
REPEATS = {
    **dict.fromkeys(("hello", "ping", "join", "watch", "leave", "hint", "my_games")),
    **dict.fromkeys(("join_tournament", "leave_tournament", "watch_tournament")),
    "move": "stale",
    "resign": "not_playing",
}
"""The requests that are safe to send twice, with the refusal that means the first one worked."""
SHUT_OUT = ("signed_out", "banned")
LINK_FAILURES = (OSError, EOFError, UnicodeError, WebSocketException, msgspec.DecodeError)

log = logging.getLogger("parlour.client")


def pauses() -> Iterator[float]:
    """Growing, and scattered so that the clients of a dead node don't all return at once."""
    pause = 0.1
    while True:
        yield pause * random.uniform(0.5, 1)
        pause = min(pause * 2, LONGEST_PAUSE)


class _Socket:
    """One socket's requests. When it closes, all that are open raise ConnectionError."""

    def __init__(self, socket: ClientConnection, receive: Receive) -> None:
        self._socket = socket
        self._ids = count(1)
        self._answers: dict[int, asyncio.Future[Message | None]] = {}
        self.reader = asyncio.create_task(self._read(receive))

    async def _read(self, receive: Receive) -> None:
        try:
            async for frame in self._socket:
                message = msgspec.json.decode(frame, type=Message)
                answer = self._answers.get(message.get("id", 0))
                if answer is None:
                    receive(message)
                elif not answer.done():
                    answer.set_result(message)
        except ConnectionClosed:
            pass
        finally:
            for answer in self._answers.values():
                if not answer.done():
                    answer.set_result(None)

    async def ask(self, request: Message) -> Message:
        """Waits out rate limits. Raises Refused."""
        while True:
            answer = await self._exchange(request)
            if answer.get("type") != "error":
                return answer
            if answer["code"] != "rate_limited":
                raise Refused(answer["code"], answer["message"])
            await asyncio.sleep(answer.get("retry_after") or 1)

    async def _exchange(self, request: Message) -> Message:
        number = next(self._ids)
        frame = msgspec.json.encode({**request, "id": number})
        if len(frame) > MAX_REQUEST:
            raise Refused("bad_message", "A request may be up to 64 KiB long.")
        self._answers[number] = asyncio.get_running_loop().create_future()
        try:
            await self._socket.send(frame, text=True)
            answer = None if self.reader.done() else await self._answers[number]
        except ConnectionClosed:
            answer = None
        finally:
            del self._answers[number]
        if answer is None:
            raise ConnectionError("The connection was lost.")
        return answer


class Connection:
    def __init__(
        self,
        url: str,
        name: str,
        token: str | None,
        ssl: SSLContext | None,
        receive: Receive,
        resubscribe: Callable[[Ask], Awaitable[None]],
    ) -> None:
        """`resubscribe` runs on each new socket, before any waiting request is sent."""
        self.token = token or secrets.token_urlsafe(32)
        self.player = ""
        self.username = ""
        self._url = url
        self._name = name
        self._tls: dict[str, Any] = {"ssl": ssl} if ssl else {}
        self._receive = receive
        self._resubscribe = resubscribe
        self._socket: _Socket | None = None
        self._ahead = 0.0
        """Milliseconds by which the server's service time is ahead of our monotonic clock."""
        self._greeted = asyncio.Event()
        self.task = asyncio.create_task(self._stay_connected())

    def now(self) -> int:
        return round(1000 * time.monotonic() + self._ahead)

    def why_closed(self) -> Exception:
        """Once `task` is done."""
        cause = None if self.task.cancelled() else self.task.exception()
        return cause if isinstance(cause, Exception) else ConnectionError("This client is closed.")

    async def ready(self) -> _Socket:
        """Waits for an open socket. Raises ConnectionError once there will be none."""
        while not self._socket or self._socket.reader.done():
            if self.task.done():
                raise self.why_closed()
            self._greeted.clear()
            await self._greeted.wait()
        return self._socket

    async def request(self, request: Message) -> Message:
        kind, in_doubt, waits = request["type"], False, pauses()
        while True:
            socket = await self.ready()
            try:
                return await socket.ask(request)
            except Refused as refusal:
                if in_doubt and refusal.code == REPEATS[kind]:
                    return {"type": "ok"}
                if refusal.code != "unavailable" or kind not in REPEATS:
                    raise
            except ConnectionError:
                if kind not in REPEATS:
                    why = f"The connection was lost, so {kind} may or may not have taken effect."
                    raise Refused("unavailable", why) from None
            in_doubt = True
            await asyncio.sleep(next(waits))

    async def _stay_connected(self) -> None:
        waits = pauses()
        try:
            while True:
                try:
                    await self._use_a_socket()
                    waits = pauses()
                except (Refused, *LINK_FAILURES) as error:
                    # A server that has never answered is more likely a wrong address than away.
                    if isinstance(error, Refused) and (not self.player or error.code in SHUT_OUT):
                        raise
                    if not self.player or isinstance(error, msgspec.DecodeError):
                        why = str(error) or "it did not answer in time"
                        raise ConnectionError(f"Cannot connect to {self._url}: {why}") from error
                    log.debug("Cannot reconnect yet: %r", error)
                await asyncio.sleep(next(waits))
        finally:
            self._greeted.set()

    async def _use_a_socket(self) -> None:
        async with connect(
            self._url,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            close_timeout=1,
            max_size=MAX_MESSAGE,
            **self._tls,
        ) as opened:
            socket = _Socket(opened, self._receive)
            try:
                hello = {"type": "hello", "token": self.token, "name": self._name or None}
                welcome = await socket.ask(hello)
                self._ahead = welcome["now"] - 1000 * time.monotonic()
                await self._resubscribe(socket.ask)
                if self.player:
                    log.warning("Connected again.")
                self.username = (welcome.get("member") or {}).get("username", "")
                self.player, self._socket = welcome["player"], socket
                self._greeted.set()
                await socket.reader
                log.warning("The connection was lost. Reconnecting.")
            finally:
                socket.reader.cancel()
                await asyncio.gather(socket.reader, return_exceptions=True)
