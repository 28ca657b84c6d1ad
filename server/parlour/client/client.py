"""A player, with the rooms and tournaments that they follow."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from ssl import SSLContext
from typing import Any

import msgspec

from parlour.client.connection import Ask, Connection, Message
from parlour.client.links import socket_address
from parlour.client.messages import Challenge, Refused, State, TournamentState
from parlour.client.rooms import Room
from parlour.client.tournaments import Tournament

STANDINGS_SHOWN = 50


async def _refusal_of(ask: Ask, request: Message) -> Refused | None:
    """Only a lasting one. `unavailable` is raised, so that a new socket tries again."""
    try:
        await ask(request)
    except Refused as refusal:
        if refusal.code == "unavailable":
            raise
        return refusal
    return None


class Client:
    """Made by `connect`."""

    def __init__(self, server: str, name: str, token: str | None, ssl: SSLContext | None) -> None:
        url = socket_address(server)
        self.server = "http" + url.removeprefix("ws").removesuffix("/ws")
        self.on_message: Callable[[dict[str, Any]], None] | None = None
        """Gets whatever is neither a state nor an answer, such as chat and presence."""
        self._rooms: dict[str, Room] = {}
        self._tournaments: dict[str, Tournament] = {}
        self._challenges: dict[str, Challenge | None] = {}
        """By room. None once it has been yielded."""
        self._news = asyncio.Event()
        self._connection = Connection(url, name, token, ssl, self._receive, self._resubscribe)
        self._connection.task.add_done_callback(self._closed)

    @property
    def player(self) -> str:
        return self._connection.player

    @property
    def username(self) -> str:
        """Empty for a guest."""
        return self._connection.username

    @property
    def token(self) -> str:
        """A secret. Give it to `connect` to be this player again."""
        return self._connection.token

    def now(self) -> int:
        """The server's service time in milliseconds, on which clocks run."""
        return self._connection.now()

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

    async def create_tournament(
        self, name: str, game: str, system: str, clock: dict[str, float], **fields: Any
    ) -> Tournament:
        """`fields` are the request's others, such as `rounds`. Its director doesn't yet play."""
        terms = {"name": name, "game": game, "system": system, "clock": clock, **fields}
        # Not by `request`, which leaves out None. A `pause` of None means the director's word.
        answer = await self._connection.request({"type": "create_tournament", **terms})
        return await self.watch_tournament(answer["tournament"])

    async def join_tournament(self, tournament: str) -> Tournament:
        await self.request("join_tournament", tournament=tournament)
        return await self.watch_tournament(tournament)

    async def watch_tournament(self, tournament: str) -> Tournament:
        await self.request("watch_tournament", tournament=tournament, count=STANDINGS_SHOWN)
        return self._tournaments[tournament]

    async def request(self, type: str, **fields: Any) -> dict[str, Any]:
        """Sends any request of the protocol, and returns its `ok`. Raises Refused."""
        given = {name: value for name, value in fields.items() if value is not None}
        return await self._connection.request({"type": type, **given})

    def _entered(self, room: str) -> Room:
        if room not in self._rooms:
            raise Refused("game_failed", "The server could not show this room.")
        return self._rooms[room]

    def _receive(self, message: Message) -> None:
        match message.get("type"):
            case "state":
                self._see_room(msgspec.convert(message, State))
                return
            case "gone":
                self._forget(message["room"], Refused("no_such_room", "The room no longer exists."))
                return
            case "challenged":
                room, game = message["room"], message["game"]
                self._challenges.setdefault(room, Challenge(room, game["game"], game.get("clock")))
                self._news.set()
            case "challenge_ended":
                self._challenges.pop(message["room"], None)
            case "tournament":
                self._see_tournament(msgspec.convert(message, TournamentState))
            case "paired" if message.get("tournament") in self._tournaments:
                self._tournaments[message["tournament"]]._paired(message["room"])
        if self.on_message:
            # Not called here, so that its faults can't close the socket.
            asyncio.get_running_loop().call_soon(self.on_message, message)

    def _see_room(self, state: State) -> None:
        if state.room not in self._rooms:
            self._rooms[state.room] = Room(self, state)
        self._rooms[state.room]._update(state)

    def _see_tournament(self, state: TournamentState) -> None:
        if state.tournament not in self._tournaments:
            self._tournaments[state.tournament] = Tournament(self, state)
        self._tournaments[state.tournament]._update(state)

    async def _resubscribe(self, ask: Ask) -> None:
        for name, tournament in list(self._tournaments.items()):
            watch = {"type": "watch_tournament", "tournament": name, "count": STANDINGS_SHOWN}
            if tournament.state.status != "over" and (refusal := await _refusal_of(ask, watch)):
                self._tournaments.pop(name)._end(refusal)
        for room in list(self._rooms.values()):
            enter = {"type": "join" if room.seats else "watch", "room": room.id}
            if refusal := await _refusal_of(ask, enter):
                self._forget(room.id, refusal)

    def _forget(self, room: str, why: Exception) -> None:
        if room in self._rooms:
            self._rooms.pop(room)._end(why)

    def _closed(self, _: object) -> None:
        why = self._connection.why_closed()
        self._news.set()
        for room in list(self._rooms):
            self._forget(room, why)
        for tournament in self._tournaments.values():
            tournament._end(why)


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
    device: str | None = None,
    device_key: str | None = None,
    ssl: SSLContext | None = None,
) -> str:
    """A member's new token, for `connect`. Raises Refused."""
    async with connect(server, ssl=ssl) as guest:
        answer = await guest.request(
            "sign_in",
            username=username,
            password=password,
            code=code,
            device=device,
            device_key=device_key,
        )
    return str(answer["token"])
