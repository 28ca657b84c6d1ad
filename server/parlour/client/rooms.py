"""A player, and the rooms that they sit in or watch."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ssl import SSLContext
from typing import Any

import msgspec

from parlour.client.connection import Ask, Connection, Message
from parlour.client.links import socket_address
from parlour.client.messages import Challenge, Refused, State

STATES_KEPT = 100


class Room:
    """Made by `Client.create`, `join` and `watch`."""

    def __init__(self, client: "Client", state: State) -> None:
        self.id = state.room
        self.state = state
        """The latest that the server has sent."""
        self._client = client
        self._unread = deque([state], STATES_KEPT)
        self._changed = asyncio.Event()
        self._ended: Exception | None = None

    @property
    def link(self) -> str:
        """The invite link."""
        return f"{self._client.server}/r/{self.id}"

    @property
    def seats(self) -> list[int]:
        """The seats that this player holds."""
        me = self._client.player
        return [at for at, seat in enumerate(self.state.seats) if seat and seat.player == me]

    def seat_to_move(self, state: State) -> int | None:
        """This player's seat, if it may move in `state`."""
        mine = [] if state.paused else [seat for seat in state.to_move if seat in self.seats]
        return state.viewer if state.viewer in mine else next(iter(mine), None)

    async def states(self) -> AsyncIterator[State]:
        """Each state, up to the one that ends the game. For one reader at a time."""
        while True:
            while not self._unread:
                await self._change()
            state = self._unread.popleft()
            yield state
            if state.status == "over":
                return

    async def turns(self) -> AsyncIterator[State]:
        """The latest state whenever this player may move, until the game is over."""
        while (state := self.state).status != "over":
            if self.seat_to_move(state) is not None:
                yield state
            while self.state is state:
                await self._change()

    async def move(self, move: str, state: State | None = None) -> bool:
        """Plays a move that was chosen in `state`, at most once, and returns when it is stored.

        False if that moment has passed: the game ended, was paused, or a move was taken back.
        """
        state = state or self.state
        seat = self.seat_to_move(state)
        seat = next(iter(self.seats), None) if seat is None else seat
        holder = None if seat is None else state.seats[seat]
        try:
            await self.request("move", move=move, seat=seat, seq=holder.seq if holder else 0)
        except Refused as refusal:
            if refusal.code in ("stale", "not_playing"):
                return False
            raise
        return True

    async def resign(self) -> None:
        await self.request("resign", seat=self.seat_to_move(self.state))

    async def add_bot(self, level: int) -> None:
        await self.request("add_bot", level=level)

    async def leave(self) -> None:
        """Stops following the room. The seat is kept."""
        await self.request("leave")
        self._client._forget(self.id, Refused("no_such_room", "You have left this room."))

    async def request(self, type: str, **fields: Any) -> dict[str, Any]:
        """Any other request about this room."""
        return await self._client.request(type, room=self.id, **fields)

    async def _change(self) -> None:
        if self._ended:
            raise self._ended
        self._changed.clear()
        await self._changed.wait()

    def _update(self, state: State) -> None:
        # Subscribing again repeats the present state.
        if state != self.state:
            self.state = state
            self._unread.append(state)
            self._changed.set()

    def _end(self, why: Exception) -> None:
        self._ended = why
        self._changed.set()


class Client:
    """Made by `connect`."""

    def __init__(self, server: str, name: str, token: str | None, ssl: SSLContext | None) -> None:
        url = socket_address(server)
        self.server = "http" + url.removeprefix("ws").removesuffix("/ws")
        self.on_message: Callable[[dict[str, Any]], None] | None = None
        """Gets whatever is neither a state nor an answer, such as chat and presence."""
        self._rooms: dict[str, Room] = {}
        self._challenges: dict[str, Challenge | None] = {}
        """By room. None once it has been yielded."""
        self._news = asyncio.Event()
        self._connection = Connection(url, name, token, ssl, self._receive, self._resubscribe)
        self._connection.task.add_done_callback(self._closed)

    @property
    def player(self) -> str:
        return self._connection.player

    @property
    def token(self) -> str:
        """A secret. Give it to `connect` to be this player again."""
        return self._connection.token

    async def create(self, game: str, **fields: Any) -> Room:
        """`fields` are those of the protocol's `create`: options, seats, seat, clock and so on."""
        answer = await self.request("create", game=game, **fields)
        return self._entered(answer["room"])

    async def join(self, room: str) -> Room:
        await self.request("join", room=room)
        return self._entered(room)

    async def watch(self, room: str) -> Room:
        await self.request("watch", room=room)
        return self._entered(room)

    async def challenges(self) -> AsyncIterator[Challenge]:
        """Each challenge to this member, once. `join` its room to accept. For one reader."""
        while True:
            self._news.clear()
            await self._connection.ready()
            if challenge := next(filter(None, self._challenges.values()), None):
                self._challenges[challenge.room] = None
                yield challenge
            else:
                await self._news.wait()

    async def request(self, type: str, **fields: Any) -> dict[str, Any]:
        """Sends any request of the protocol, and returns its `ok`. Raises Refused."""
        given = {name: value for name, value in fields.items() if value is not None}
        return await self._connection.request({"type": type, **given})

    def _entered(self, room: str) -> Room:
        if room not in self._rooms:
            raise Refused("game_failed", "The server could not show this room.")
        return self._rooms[room]

    def _receive(self, message: Message) -> None:
        if message.get("type") == "challenged":
            room, game = message["room"], message["game"]
            self._challenges.setdefault(room, Challenge(room, game["game"], game.get("clock")))
            self._news.set()
        elif message.get("type") == "challenge_ended":
            self._challenges.pop(message["room"], None)
        if message.get("type") == "state":
            state = msgspec.convert(message, State)
            if state.room not in self._rooms:
                self._rooms[state.room] = Room(self, state)
            self._rooms[state.room]._update(state)
        elif message.get("type") == "gone":
            self._forget(message["room"], Refused("no_such_room", "The room no longer exists."))
        elif self.on_message:
            # Not called here, so that its faults can't close the socket.
            asyncio.get_running_loop().call_soon(self.on_message, message)

    async def _resubscribe(self, ask: Ask) -> None:
        for room in list(self._rooms.values()):
            try:
                await ask({"type": "join" if room.seats else "watch", "room": room.id})
            except Refused as refusal:
                if refusal.code == "unavailable":
                    raise
                self._forget(room.id, refusal)

    def _forget(self, room: str, why: Exception) -> None:
        if room in self._rooms:
            self._rooms.pop(room)._end(why)

    def _closed(self, _: object) -> None:
        self._news.set()
        for room in list(self._rooms):
            self._forget(room, ConnectionError("This client is closed."))


@asynccontextmanager
async def connect(
    server: str, name: str = "", *, token: str | None = None, ssl: SSLContext | None = None
) -> AsyncIterator[Client]:
    """Raises ConnectionError if the server can't be reached at first. Later, it reconnects."""
    client = Client(server, name, token, ssl)
    connection = client._connection
    try:
        await connection.ready()
        yield client
    finally:
        connection.task.cancel()
        await asyncio.gather(connection.task, return_exceptions=True)


async def sign_in(
    server: str,
    username: str | None = None,
    password: str | None = None,
    *,
    code: str | None = None,
    ssl: SSLContext | None = None,
) -> str:
    """A member's new token, for `connect`. Raises Refused."""
    async with connect(server, ssl=ssl) as guest:
        answer = await guest.request("sign_in", username=username, password=password, code=code)
    return str(answer["token"])
