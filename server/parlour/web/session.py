"""A socket's requests: read once, taken in order, and each answered exactly once."""

import asyncio
from functools import partial
from time import monotonic
from typing import Any

import msgspec
from msgspec import Struct
from uvicorn.server import ServerState
from websockets.frames import CloseCode

from parlour.features.rooms import play
from parlour.features.rooms.room import Room
from parlour.games.registry import GAMES
from parlour.live.messages import Error, Ok
from parlour.live.table import Table, existing, no_such_room
from parlour.live.viewer import frame
from parlour.refusal import Refusal
from parlour.store.store import Unavailable
from parlour.web import handlers
from parlour.web.limits import (
    HEAVY_WORK,
    HELLO_SECONDS,
    MESSAGES,
    ROOMS_PER_SOCKET,
    RateLimited,
    TokenBucket,
)
from parlour.web.requests import AnyRequest, AskHint, Hello, Move, Request
from parlour.web.site import Site, refusal_for
from parlour.web.socket import Socket

MOVES_IN_FLIGHT = 128
WAITING = 32
"""With more requests than this waiting, the socket is not read."""
TIMED_PING_SECONDS = 3.0
LONGEST_ERROR = 300
_read_request = msgspec.json.Decoder(AnyRequest).decode


class _Refused(Request):
    """Takes the place of a request that is refused unread, so that its answer keeps its turn."""

    refusal: Any


class _Id(Struct):
    id: int | None = None


def read_request(text: bytes | None) -> Request:
    if text is None:
        return _Refused(Refusal("bad_message", "Send JSON in text frames, not binary ones."))
    try:
        request: Request = _read_request(text)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        problem = "It is nested too deeply." if isinstance(error, RecursionError) else error
        return _Refused(Refusal("bad_message", f"Can't read that: {problem}"), id=_id_in(text))
    return request


def _id_in(text: bytes) -> int | None:
    try:
        return msgspec.json.decode(text, type=_Id).id
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None


class Session(Socket):
    """Moves may overlap one another, so a socket in many rooms shares batches. The rest queue."""

    __slots__ = ("_allowance", "_busy", "_moving", "_waiting", "name", "player", "tables")

    def __init__(self, site: Site, server_state: ServerState, **_: object) -> None:
        super().__init__(site, server_state)
        self.player = ""
        self.name = ""
        self.tables: dict[str, Table] = {}
        self._allowance = TokenBucket(MESSAGES) if site.limits.enabled else None
        self._waiting: list[Request] = []
        self._moving = 0
        self._busy = False

    def received(self, text: bytes | None) -> None:
        request = read_request(text)
        if self._allowance:
            try:
                self._allowance.spend()
            except RateLimited as refusal:
                request = _Refused(refusal, id=request.id)
                self.count_waste()
        if self._waiting or not self._begin(request):
            self._waiting.append(request)
            if len(self._waiting) == WAITING:
                self.throttle(reading=False)

    def _begin(self, request: Request) -> bool:
        """False if the request must wait for earlier ones."""
        if not self.is_open:
            return True
        if self._busy or self._moving >= MOVES_IN_FLIGHT:
            return False
        if isinstance(request, Move) and self.player:
            table = self.tables.get(request.room)
            if table:
                self._moving += 1
                decide = partial(self.decide_move, request, monotonic())
                table.submit(decide, partial(self._moved, request))
                return True
        if self._moving:
            return False
        # A hint may take seconds and changes nothing, so nothing waits for it.
        holds_up = self._busy = not isinstance(request, AskHint)
        self.site.node.cache.spawn(self._handle(request, holds_up))
        return True

    def _resume(self) -> None:
        waiting, begun = self._waiting, 0
        while begun < len(waiting) and self._begin(waiting[begun]):
            begun += 1
        if len(waiting) >= WAITING > len(waiting) - begun:
            self.throttle(reading=True)
        del waiting[:begun]

    def decide_move(self, request: Move, arrived: float, room: Room | None) -> Any:
        """The next room, or for a slow move a coroutine that gives it."""
        if room is None:
            raise no_such_room()
        node, player, seat, seq = self.site.node, self.player, request.seat, request.seq
        waited = int(1000 * (monotonic() - arrived)) if room.clock else 0
        args = (room, player, seat, seq, request.move, node.now(), self.lag, waited)
        slow = GAMES[room.game].slow_moves
        if slow and request.move.strip().lower() in slow:
            play.mover(room, player, seat, seq)  # The room waits for the worker, so check first.
            self.site.limits.spend(HEAVY_WORK, self.address)
            return node.workers.rules.run(play.move, *args)
        return play.move(*args)

    def _moved(self, request: Move, error: Exception | None) -> None:
        self._moving -= 1
        if error or request.id is not None:
            self._answer(request, error)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._resume)

    async def _handle(self, request: Request, holds_up: bool) -> None:
        try:
            if isinstance(request, _Refused):
                raise request.refusal
            if not self.player and not isinstance(request, Hello):
                raise Refusal("hello_first", "Send `hello` first.")
            answer = await handlers.handle(request, self)
            if answer:
                answer.id = request.id
                self.send(frame(answer))
            else:
                self._answer(request, None)
        except Exception as error:
            self._answer(request, error)
        if not self.is_open:
            self.ended()  # The request may have entered something after the socket closed.
        if holds_up:
            self._busy = False
            self._resume()

    def _answer(self, request: Request, error: Exception | None) -> None:
        if error is None:
            if request.id is not None:
                self.send(frame(Ok(request.id)))
            return
        refusal = refusal_for(error)
        self.site.errors[refusal.code] += 1
        wait = refusal.retry_after if isinstance(refusal, RateLimited) else None
        self.send(frame(Error(refusal.code, refusal.message[:LONGEST_ERROR], request.id, wait)))
        if isinstance(error, Unavailable):
            # Those behind it would each wait out a time-out of their own.
            self._waiting[:] = [
                _Refused(error, id=later.id) if hasattr(later, "room") else later
                for later in self._waiting
            ]

    def require_space(self, room_id: str | None = None) -> None:
        if len(self.tables) >= ROOMS_PER_SOCKET and room_id not in self.tables:
            raise Refusal("limit_reached", f"A socket may be in at most {ROOMS_PER_SOCKET} rooms.")

    def enter(self, table: Table) -> None:
        """Subscribe, and send the present state."""
        if table.id not in self.tables:
            table.admit(self)
            self.tables[table.id] = table
        table.show(self)
        self.measure_lag(existing(table.value))

    def measure_lag(self, room: Room) -> None:
        if room.clock and room.seats_of(self.player):
            self.ping_seconds = TIMED_PING_SECONDS
            self.ping()

    def dismiss(self, room_id: str) -> None:
        if table := self.tables.pop(room_id, None):
            table.let_go(self)

    def ended(self) -> None:
        for room_id in list(self.tables):
            self.dismiss(room_id)
        self.site.node.lobby.unfollow(self)
        self.site.node.reviews.forget_all(self)
        self.site.node.matchmaker.unseek(self)

    def keep_alive(self, now: float) -> None:
        if self.player:
            super().keep_alive(now)
        elif now - self.rested > HELLO_SECONDS:
            self.close(CloseCode.POLICY_VIOLATION, f"Send `hello` within {HELLO_SECONDS} seconds.")
