"""A socket's requests: read once, taken in order, and each answered exactly once."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.asker import ASKER, Asker
from parlour.runtime.loop_budget import LoopBudget, Places, meter
from parlour.runtime.tasks import Tasks
from parlour.runtime.viewer import Send, frame
from parlour.store.store import Unavailable
from parlour.web.access import NOBODY, Access, Identity
from parlour.web.errors import error_for, refusal_for
from parlour.web.limits import MESSAGES, RateLimited, TokenBucket
from parlour.web.messages import Answer, Ok, Request
from parlour.web.socket import Socket

OVERLAPPING = 128
WAITING = 32
"""With more requests than this waiting, the socket is not read."""
LONG_REQUEST = 256
"""Nor while a longer one waits. That stays text meanwhile, as decoded it may be 20 times larger."""
PASS_SECONDS = 0.1
"""An urgent request waits this long for those before it, and then passes them."""
POLICY_VIOLATION = 1008
LAST_ANSWER_SECONDS = 0.25

Handler: TypeAlias = Callable[[Any, "Session"], Awaitable[Answer | None]]
"""Its answer replaces the plain `ok`, and is sent even to a request without an `id`."""
Done: TypeAlias = Callable[[object], None]
"""Answers with an error if it is given an exception, and otherwise with `ok`."""
OverlappingHandler: TypeAlias = Callable[[Any, "Session", Done], None]
"""It costs no task, and several may run at once, so a socket in many rooms shares batches."""


@dataclass(frozen=True, slots=True)
class Dispatch:
    """What the features do with sessions."""

    decode: Callable[[bytes], Request]
    handlers: Mapping[type[Request], Sequence[Handler]]
    overlapping: Mapping[type[Request], OverlappingHandler]
    when_closed: Sequence[Callable[["Session"], None]]
    urgency_tests: Sequence[Callable[[Request, "Session"], bool]]
    tasks: Tasks


class _Refused(Request):
    """Takes the place of a request that is refused unread, so that its answer keeps its turn."""

    refusal: Any


class _Undecoded(Request):
    text: bytes
    is_urgent: bool


class _Id(Struct):
    id: int | None = None


def read_request(decode: Callable[[bytes], Request], text: bytes | None) -> Request:
    if text is None:
        return _Refused(
            TechnicalRefusal("bad_message", "Send JSON in text frames, not binary ones.")
        )
    try:
        return decode(text)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        problem = "It is nested too deeply." if isinstance(error, RecursionError) else error
        return _Refused(
            TechnicalRefusal("bad_message", f"Can't read that: {problem}"), id=_id_in(text)
        )


def _id_in(text: bytes) -> int | None:
    try:
        return msgspec.json.decode(text, type=_Id).id
    except (msgspec.MsgspecError, ValueError, RecursionError):
        return None


class Session:
    __slots__ = (
        "_asker",
        "_awaited",
        "_budget",
        "_busy",
        "_dismissal",
        "_dispatch",
        "_is_throttled",
        "_may_play",
        "_overlapping",
        "_passed",
        "_passed_in_line",
        "_rate",
        "_waiting",
        "_will_pass",
        "address",
        "identity",
        "player",
        "send",
        "socket",
    )

    def __init__(self, dispatch: Dispatch, socket: Socket) -> None:
        self.socket, self.address = socket, socket.address
        self.send: Send = socket.send
        self.identity, self.player, self._may_play = NOBODY, "", False
        self._dismissal: Refusal | None = None
        self._dispatch = dispatch
        self._rate = TokenBucket(MESSAGES) if socket.site.limits.enabled else None
        self._waiting: list[Request] = []
        self._overlapping = 0
        self._busy: Request | None = None
        """One that is under way, and holds up all others."""
        self._passed: Request | None = None
        """One that is under way, and holds up all but the urgent."""
        self._passed_in_line: Request | None = None
        """The first of those that were waiting when the urgent last passed."""
        self._awaited: tuple[LoopBudget, ...] = ()
        self._will_pass = self._is_throttled = False
        self._budget, self._asker = socket.budget, Asker(socket.budget)

    def become(self, identity: Identity) -> None:
        self.identity, self.player = identity, identity.player
        self._may_play = identity.access >= Access.PLAYER and not self._dismissal

    def dismiss(self, why: Refusal) -> None:
        """Takes no more requests, and closes once one that caused this has had its answer."""
        if self._dismissal is None:
            self._dismissal, self._may_play = why, False
            later = asyncio.get_running_loop().call_later
            later(LAST_ANSWER_SECONDS, self.close, POLICY_VIOLATION, why.code)

    def close(self, code: int, reason: str) -> None:
        self.socket.close(code, reason)

    def received(self, text: bytes | None) -> None:
        request = read_request(self._dispatch.decode, text)
        if self._rate:
            try:
                self._rate.spend()
            except RateLimited as refusal:
                request, text = _Refused(refusal, id=request.id), None
                self.socket.count_ignored_frame()
        if self._waiting or not self._begin(request):
            self._hold(request, text or b"")

    def _hold(self, request: Request, text: bytes) -> None:
        is_long, is_urgent = len(text) > LONG_REQUEST, self._is_urgent(request)
        self._waiting.append(_Undecoded(text, is_urgent, id=request.id) if is_long else request)
        if is_long or len(self._waiting) >= WAITING:
            self._is_throttled = True
            self.socket.throttle(reading=False)
        if is_urgent and not self._will_pass:
            self._will_pass, later = True, asyncio.get_running_loop().call_later
            later(self._time_to_pass(), meter.run, self.socket.budget, self._let_urgent_pass)

    def _time_to_pass(self) -> float:
        """A request that has been passed before is not waited for again, at each move's cost."""
        is_stuck = self._passed or any(one is self._passed_in_line for one in self._waiting)
        return 0 if is_stuck else PASS_SECONDS

    def _let_urgent_pass(self) -> None:
        """The others may be waiting for their address's debt to be paid, while a clock runs."""
        self._will_pass = False
        self._waiting.sort(key=self._is_urgent, reverse=True)
        self._passed_in_line = next(filterfalse(self._is_urgent, self._waiting), None)
        if self._busy and not self._passed and not self._is_urgent(self._busy):
            self._passed, self._busy = self._busy, None
        self._resume()

    def _begin(self, request: Request) -> bool:
        """False if the request must wait for earlier ones."""
        if not self.socket.is_open:
            return True
        if self._busy or self._overlapping >= OVERLAPPING:
            return False
        handler = self._dispatch.overlapping.get(type(request)) if self._may_play else None
        if handler is None and self._overlapping:
            return False
        budget, places = self._budget, None
        if budget is not None:
            if self.socket.budget is not budget and self._is_urgent(request):
                budget = budget.for_clocks()
            elif self._passed:
                return False
            if meter.payer is not budget:
                return meter.run(budget, self._begin, request)
            places = budget.places if handler is None else budget.move_places
            if not places.has_room():
                return self._wait(budget, places.wait)
            if not budget.admit():
                return self._wait(budget, budget.wait)
            places.take(id(request))
        if handler is None:
            self._busy = request if request.holds_up_others else None
            self._dispatch.tasks.spawn(self._handle(request, budget))
            return True
        self._overlapping += 1
        try:
            handler(request, self, partial(self._done, request, places))
        except Exception as error:
            self._done(request, places, error)
        return True

    def _is_urgent(self, request: Request) -> bool:
        if isinstance(request, _Undecoded):
            return request.is_urgent
        return self.socket.budget is not self._budget and any(  # It has sat at a clock.
            test(request, self) for test in self._dispatch.urgency_tests
        )

    def _wait(self, budget: LoopBudget, until: Callable[[Callable[[], None]], None]) -> bool:
        if budget not in self._awaited:
            self._awaited += (budget,)
            until(partial(self._turn_came, budget))
        return False

    def _turn_came(self, budget: LoopBudget) -> None:
        self._awaited = tuple(other for other in self._awaited if other is not budget)
        self._resume()

    def _resume(self) -> None:
        waiting = self._waiting
        while waiting:
            request = waiting[0]
            if isinstance(request, _Undecoded):
                if self._busy or self._overlapping:
                    break
                request = read_request(self._dispatch.decode, request.text)
            if not self._begin(request):
                break
            if waiting.pop(0) is self._passed_in_line:
                self._passed_in_line = None
        if self._is_throttled and self._may_read_on():
            self._is_throttled = False
            self.socket.throttle(reading=True)

    def _may_read_on(self) -> bool:
        """Some may still wait, since the next frame may be a move that passes them."""
        waiting = self._waiting
        return len(waiting) < WAITING // 2 and not any(type(one) is _Undecoded for one in waiting)

    def _done(self, request: Request, places: Places | None, result: object) -> None:
        self._overlapping -= 1
        if places is not None:
            places.leave(id(request))
        if isinstance(result, Exception):
            self._refuse(request, result)
        elif request.id is not None:
            self.send(frame(Ok(id=request.id)))
        if self._waiting:
            asyncio.get_running_loop().call_soon(meter.run, meter.payer, self._resume)

    async def _handle(self, request: Request, budget: LoopBudget | None) -> None:
        ASKER.set(self._asker)
        try:
            if isinstance(request, _Refused):
                raise request.refusal
            if request.needs_hello and not self.player:
                raise TechnicalRefusal("hello_first", "Send `hello` first.")
            if self._dismissal:
                raise self._dismissal
            self.identity.require(request.access)
            answer: Answer | None = None if request.id is None else Ok()
            for handler in self._dispatch.handlers[type(request)]:
                answer = await handler(request, self) or answer
            if answer:
                answer.id = request.id
                self.send(frame(answer))
        except Exception as error:
            self._refuse(request, error)
        if budget:
            budget.places.leave(id(request))
        if not self.socket.is_open:
            self.ended()  # The request may have subscribed to something after the socket closed.
        if request is self._busy:
            self._busy = None
        elif request is self._passed:
            self._passed = None
        self._resume()

    def _refuse(self, request: Request, error: Exception) -> None:
        refusal = refusal_for(error)
        self.socket.site.errors[refusal.code] += 1
        self.send(frame(error_for(refusal, request.id)))
        if isinstance(error, Unavailable):
            # Those behind it would each wait out a time-out of their own.
            self._waiting[:] = [
                _Refused(error, id=later.id) if later.needs_store else later
                for later in self._waiting
            ]

    def has_backlog(self) -> bool:
        return bool(self._waiting or self._busy)

    def has_said_hello(self) -> bool:
        return bool(self.player)

    def ended(self) -> None:
        self._asker.leave()
        for forget in self._dispatch.when_closed:
            forget(self)
