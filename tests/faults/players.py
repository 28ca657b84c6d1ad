"""Seeded clients. A party plays one game after another, each member on a socket of its own."""

import asyncio
import itertools
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from websockets import WebSocketException
from websockets.asyncio.client import connect

from tests.faults.history import Attempt, Sighting

RETRY = 0.05
LONGEST_GAME = 300
SHORT_CLOCK = {"initial": 4, "increment": 1.5}
"""The increment makes up for a busy machine. Players use up the rest, so a flag is always near."""
STEPS_BACK = ("undo", "redo", "shuffle")


class Kind(NamedTuple):
    request: dict
    players: int = 2
    bot: bool = False
    dawdles: bool = False
    """The players soon stop moving, so that a flag falls."""


KINDS = [
    Kind({"game": "kalah"}),
    Kind({"game": "reversi", "clock": {"initial": 60, "increment": 1}}),
    Kind({"game": "lorenzo", "seats": 3}, players=3),
    Kind({"game": "oware", "listed": True}),
    Kind({"game": "kalah", "clock": {"initial": 1, "increment": 0}}, dawdles=True),
    Kind({"game": "mahjong", "seats": 2, "options": {"tournament": True}}),
    Kind({"game": "kalah", "options": {"pits": 3, "stones": 2}}, players=1, bot=True),
    Kind({"game": "kalah", "options": {"stones": 6}, "clock": SHORT_CLOCK}),
    Kind({"game": "reversi"}),
    Kind({"game": "oware"}),
]


class Seat(Struct):
    player: str
    seq: int
    bot: int = 0


class Last(Struct):
    seat: int
    move: str


class Offer(Struct):
    kind: str
    seats: list[int]


class Clock(Struct):
    left: list[int] = []


class TournamentGame(Struct):
    room: str | None
    results: str = ""


class Message(Struct):
    """The fields that a player reads, of any message."""

    type: str
    id: int | None = None
    code: str = ""
    player: str = ""
    room: str = ""
    version: int = 0
    status: str = ""
    seats: list[Seat | None] = []
    to_move: list[int] = []
    legal: list[str] = []
    last: Last | None = None
    offers: list[Offer] = []
    clock: Clock | None = None
    viewer: int | None = None
    ply: int = 0
    rewinds: int = 0
    moved: int | None = None
    result: Raw = Raw()
    member: Raw = Raw()
    tournament: str = ""
    games: list[TournamentGame] = []


decode = msgspec.json.Decoder(Message).decode


class Crowd:
    def __init__(self, nodes, history, seed, parties):
        self.nodes = nodes
        self.history = history
        self.present = self.playing = True
        self.pause = 0.0
        """The longest that anyone thinks about a move, in seconds."""
        self.parties = [Party(self, KINDS[n % len(KINDS)], f"{seed}/{n}") for n in range(parties)]
        self.members = [member for party in self.parties for member in party.members]

    @contextmanager
    def avoiding(self, node):
        """Its clients give up on it, as the page does when a socket falls silent."""
        everyone, self.nodes = self.nodes, [other for other in self.nodes if other is not node]
        for member in self.members:
            if member.node is node and member.socket:
                member.socket.transport.abort()
        try:
            yield
        finally:
            self.nodes = everyone


class Party:
    """The players and a spectator. The host has a second tab, which races the first."""

    def __init__(self, crowd, kind, seed):
        self.crowd, self.kind = crowd, kind
        self.room = None
        tokens = [Random(f"{seed}/token {n}").randbytes(32).hex() for n in range(kind.players + 1)]
        roles = [(token, "join") for token in [*tokens[1:], tokens[1]]] + [(tokens[0], "watch")]
        self.members = [Member(self, *role, f"{seed}/{n}") for n, role in enumerate(roles)]

    def turn_to(self, room):
        self.room = room
        for member in self.members:
            member.news.set()

    def review(self):
        if self.crowd.playing and all(member.has_finished == self.room for member in self.members):
            self.turn_to(None)


class Member:
    """Resends after `unavailable` and reconnects, but never asks for a state to catch up."""

    def __init__(self, party, token, entrance, seed):
        self.party, self.token, self.entrance, self.name = party, token, entrance, seed
        self.crowd, self.history = party.crowd, party.crowd.history
        self.random = Random(seed)
        self.news = asyncio.Event()
        self.has_finished = ""
        self.room = self.state = self.frame = self.node = self.socket = None
        self.answers = {}
        self._turn = None
        self._ids = itertools.count(1)

    async def live(self):
        while self.crowd.present:
            self.node, self.socket = self.random.choice(self.crowd.nodes), None
            url = f"ws://127.0.0.1:{self.node.port}/ws"
            plain = {"proxy": None, "compression": None, "ping_interval": None}
            try:
                self.socket = await connect(url, open_timeout=5, **plain)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._read())
                    tasks.create_task(self._play())
            except* (WebSocketException, OSError):
                if self.socket:
                    self.history.closes[self.socket.protocol.close_code or 1006] += 1
            finally:
                self.room = self.state = self.frame = None
                self.answers.clear()
                if self.socket:
                    self.socket.transport.abort()
            await asyncio.sleep(RETRY)

    async def _read(self):
        self._versions = {}
        while True:
            frame = await self.socket.recv(decode=False)
            message = decode(frame)
            self._hear(message, frame)
            if message.type == "error":
                self.history.errors[message.code] += 1
            if message.id:
                answer, attempt = self.answers.pop(message.id)
                if attempt and message.type == "ok":
                    self.history.rooms[attempt[0]].accepted.append(attempt[1])
                if not answer.done():
                    answer.set_result(message)

    def _hear(self, message, frame):
        if message.type == "state":
            self._see(message, frame)
        elif message.type == "gone" or message.code == "no_such_room":
            self._finish(message.room or self.room)

    def _see(self, state, frame):
        room = self.history.rooms[state.room]
        last = state.last and (state.last.seat, state.last.move)
        facts = (state.rewinds, state.ply, last, state.moved, bytes(state.result) or None)
        room.sightings.add(Sighting(state.version, state.viewer, hash(frame), *facts))
        room.dawdled = self.party.kind.dawdles
        room.bots.update(at for at, seat in enumerate(state.seats) if seat and seat.bot)
        if state.room not in self._versions:
            room.versions.append(self._versions.setdefault(state.room, []))
        self._versions[state.room].append(state.version)
        if state.room == self.room == self.party.room:
            self.state, self.frame = state, frame
            self.news.set()
            if last and (state.ply, state.moved) not in room.moves:
                room.moves.add((state.ply, state.moved))
                self.history.moves += 1
            if state.status == "over":
                self._finish(state.room)

    def _finish(self, room):
        self.has_finished = room
        self.party.review()

    async def _send(self, type, attempt=None, **fields):
        number, answer = next(self._ids), asyncio.get_running_loop().create_future()
        self.answers[number] = answer, attempt
        request = msgspec.json.encode({"type": type, "id": number, **fields})
        await self.socket.send(request, text=True)
        return answer

    async def _ask(self, type, attempt=None, **fields):
        while True:
            answer = await (await self._send(type, attempt, **fields))
            if answer.type == "error" and answer.code != "stale":
                await asyncio.sleep(RETRY)
            if answer.code != "unavailable" or type not in ("move", "join", "watch", "leave"):
                return answer

    async def _greet(self):
        welcome = await self._ask("hello", token=self.token)
        self.player = welcome.player
        return welcome

    async def _play(self):
        await self._greet()
        while True:
            self.news.clear()
            if not await self._act():
                await self.news.wait()

    async def _act(self):
        """False if there is nothing to do."""
        party, state = self.party, self.state
        if self.room != party.room:
            if self.room:
                await self._ask("leave", room=self.room)
            self.room, self.state = party.room, None
            return self.room is None or await self._ask(self.entrance, room=self.room)
        if self.room is None and self is party.members[0]:
            party.turn_to((await self._ask("create", **party.kind.request)).room or None)
            return True
        if (
            not state
            or state.status == "over"
            or self.entrance == "watch"
            or not self.crowd.playing
        ):
            return False
        seat = next((n for n, s in enumerate(state.seats) if s and s.player == self.player), None)
        if seat is None:  # The store has lost the join.
            return await self._ask("join", room=self.room)
        if state.status == "waiting":
            return party.kind.bot and await self._ask("add_bot", room=self.room, level=1)
        if state.offers and seat not in state.offers[0].seats:
            return await self._ask("accept", room=self.room, kind=state.offers[0].kind)
        if seat not in state.to_move or (party.kind.dawdles and state.seats[seat].seq >= 3):
            return False
        return await self._take_turn(state, seat)

    def _thinking_time(self, state, seat):
        if self.party.kind.request.get("clock") != SHORT_CLOCK:
            return self.random.random() * self.crowd.pause
        turn, self._turn = self._turn, (state.room, state.rewinds, state.ply)
        spare = state.clock.left[seat] / 1000 - SHORT_CLOCK["initial"]
        return 0 if turn == self._turn else max(0, spare)

    def _whim(self, state):
        """A request to send in place of a move."""
        return self.random.random() < 0.01 and {"type": "offer", "kind": "takeback"}

    async def _take_turn(self, state, seat):
        random, room = self.random, state.room
        await asyncio.sleep(self._thinking_time(state, seat))
        moves = [move for move in state.legal if move not in STEPS_BACK]
        if not moves or state.ply >= LONGEST_GAME:
            return await self._ask("resign", room=room)
        if whim := self._whim(state):
            return await self._ask(**whim, room=room)
        seq = state.seats[seat].seq
        if not self.state or (self.state.seats[seat].seq != seq and random.random() < 0.9):
            return True  # The other tab was quicker.
        attempt = Attempt(seat, seq, random.choice(moves))
        self.history.rooms[room].sent.add(attempt)
        fields = {"room": room, "seq": seq, "move": attempt.move}
        if random.random() < 0.05:  # A double click.
            await self._send("move", (room, attempt), **fields)
        return await self._ask("move", (room, attempt), **fields)
