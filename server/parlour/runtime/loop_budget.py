"""Each address pays for the event loop's time that it uses, and waits while it is in debt."""

import asyncio
import gc
from collections import deque
from collections.abc import Awaitable, Callable, Generator
from functools import partial
from random import getrandbits
from time import perf_counter, thread_time
from types import coroutine
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")

BURST_SECONDS = 10.0
SHARE = 0.15
"""Of the loop's time, once the burst is spent."""
LONG_STEP_SECONDS, LONG_STEP_WEIGHT, LONG_STEP_MOST = 0.003, 100, 3.0
"""Everyone else waits for a step to end, so a long one costs extra, but at most 3 s."""
REST, REST_AFTER_SECONDS = 1.0, 0.0005
"""Even within its burst an address rests for as long as it has worked, to let others in."""
SHARED_REST_SECONDS = 0.02
"""The most of one budget's rest that its address's other budget waits for."""
REQUEST_FEE = 0.0001
"""For what can't be timed, such as the store's reply. It also bounds a run of moves."""
WRITE_FEE = 0.00001
"""For each socket that is written to, since all are written together afterwards."""
PLACES, MOVE_PLACES, PLACE_SECONDS = 4, 8, 0.05
"""Requests and moves under way at once. Each may turn costly once the store answers.

One that takes longer is waiting for something else, such as a worker, and gives up its place.
"""
HEAVY_STEP_SECONDS, HEAVY_PLACES, HEAVY_SECONDS = 0.0004, 2, 0.1
"""For 0.1 s after a step of over 0.4 ms there are only two places, or such steps would add up."""
IDLE_SECONDS = 30


class LoopBudget:
    __slots__ = (
        "_alarm",
        "_is_serving",
        "_other",
        "_paid_at",
        "_queue",
        "_ready_at",
        "_rested_at",
        "_under_way",
        "fees",
        "heavy_until",
        "main",
        "move_places",
        "name",
        "places",
        "wary_until",
    )

    def __init__(self, main: "LoopBudget | None" = None) -> None:
        self.main: LoopBudget = main or self
        """Its address's first budget, which stands for the address."""
        self.name: str = main.name if main else f"{getrandbits(64):x}"
        """Stands for the address in the store, which holds no addresses."""
        self._other: LoopBudget | None = main
        """Its address's other budget, if it has two."""
        self.fees = 0.0
        """Seconds to add to the next charge."""
        self._paid_at = self._rested_at = self._ready_at = perf_counter()
        """When its debt will be paid, its rest will be over, and it may next be served."""
        self.heavy_until = 0.0
        self.wary_until = 0.0
        """When its last long step will be paid for. Until then it has one place of each kind."""
        self._queue: deque[Callable[[], None]] | None = None
        """Steps that wait for their turn. There is no queue until one does."""
        self._under_way = 0
        """How many at its front belong to requests that have begun."""
        self._is_serving = False
        self._alarm: asyncio.TimerHandle | None = None
        self.places, self.move_places = Places(self, PLACES), Places(self, MOVE_PLACES)

    def for_clocks(self) -> "LoopBudget":
        """The address's second budget, so that nobody loses on time through a neighbour's debt."""
        main = self.main
        main._other = main._other or LoopBudget(main)
        return main._other

    def both(self) -> "tuple[LoopBudget, ...]":
        return (self, self._other) if self._other else (self,)

    def charge(self, seconds: float, now: float) -> None:
        began, cost, self.fees = now - seconds, seconds + self.fees, 0.0
        rested = self._rested_at if self._rested_at > began else began
        if other := self._other:  # They share their rest, or together they could fill the loop.
            rested = max(rested, min(other._rested_at, began + SHARED_REST_SECONDS))
        self._rested_at = rested = rested + cost * (1 + REST)
        paid = (self._paid_at if self._paid_at > began else began) + cost / SHARE
        if seconds > HEAVY_STEP_SECONDS:
            self.heavy_until = now + HEAVY_SECONDS
        if seconds > LONG_STEP_SECONDS:
            paid += min(LONG_STEP_MOST, (seconds - LONG_STEP_SECONDS) * LONG_STEP_WEIGHT) / SHARE
            self.wary_until = paid
        self._paid_at = paid
        rested, paid = rested - REST_AFTER_SECONDS, paid - BURST_SECONDS / SHARE
        self._ready_at = rested if rested > paid else paid

    def pay(self, fee: float) -> None:
        self.fees += fee
        self.charge(0.0, perf_counter())

    def is_idle(self) -> bool:
        """If so it can be forgotten: all was paid a while ago, and nothing is likely to follow."""
        return self._paid_at < perf_counter() - IDLE_SECONDS

    def is_overdrawn(self) -> bool:
        return self._paid_at - BURST_SECONDS / SHARE > perf_counter()

    def is_waiting(self) -> bool:
        return self._queue is not None or bool(self.places.waiting or self.move_places.waiting)

    def must_wait(self) -> bool:
        if self._queue is not None and not self._is_serving:
            return True
        return self._ready_at > meter.since and self._ready_at > perf_counter()

    def admit(self) -> bool:
        """Takes the fee for a request, or says that it must wait. Call it as `meter.payer`."""
        if self.fees:
            meter.switch(self)  # Brings the charge for the requests before it up to date.
        if self.must_wait():
            return False
        self.fees = REQUEST_FEE
        return True

    def wait(self, step: Callable[[], None], *, under_way: bool = False) -> None:
        """Runs `step` in its turn. Requests that are under way go first, as they hold memory."""
        queue = self.start_serving()
        queue.insert(self._under_way if under_way else len(queue), step)
        self._under_way += under_way

    async def turn(self) -> None:
        """For a request that is under way."""
        if self.must_wait():
            come = asyncio.Event()
            self.wait(come.set, under_way=True)
            await come.wait()

    async def take_place(self, key: int) -> None:
        """Waits for a turn and a place."""
        taken = asyncio.Event()

        def try_to_take() -> None:
            if self.places.has_room():
                self.places.take(key)
                taken.set()
            else:
                self.places.wait(try_to_take)

        if self.must_wait():
            self.wait(try_to_take)
        else:
            try_to_take()
        await taken.wait()

    def start_serving(self) -> deque[Callable[[], None]]:
        if self._queue is None:
            self._queue = deque()
            asyncio.get_running_loop().call_soon(self._serve)
        return self._queue

    def _serve(self) -> None:
        """One step in each round of the loop, so that a task that it wakes is charged in time."""
        assert self._queue is not None
        loop = asyncio.get_running_loop()
        crowded = [places for places in (self.move_places, self.places) if places.waiting]
        if (early := self._ready_at - perf_counter()) > 0 and (self._queue or crowded):
            loop.call_later(max(early, 0.001), self._serve)  # uvloop rounds a shorter one to none.
            return
        self._queue.extend(places.waiting.pop(0) for places in crowded if places.has_room())
        if not self._queue:
            self._queue = None
            if self._alarm:
                self._alarm.cancel()
            if crowded:
                lapse = min(places.next_lapse() for places in crowded) - perf_counter()
                self._alarm = loop.call_later(max(lapse, 0.001), self.start_serving)
            return
        self._is_serving, self._under_way = True, max(0, self._under_way - 1)
        try:
            meter.run(self, self._queue.popleft())
        finally:
            self._is_serving = False
            loop.call_soon(self._serve)


class Places:
    """Bounds what a budget has under way. There is no timer for each, as moves take them too."""

    __slots__ = ("_budget", "_count", "_taken_at", "waiting")

    def __init__(self, budget: LoopBudget, count: int) -> None:
        self._budget, self._count = budget, count
        self._taken_at: dict[int, float] = {}
        self.waiting: list[Callable[[], None]] = []

    def has_room(self) -> bool:
        if taken := self._taken_at:
            now, budget = perf_counter(), self._budget
            count = HEAVY_PLACES if budget.heavy_until > now else self._count
            while len(taken) >= (1 if budget.wary_until > now else count):
                if self.next_lapse() > now:
                    return False
                del taken[next(iter(taken))]
        return True

    def next_lapse(self) -> float:
        return next(iter(self._taken_at.values())) + PLACE_SECONDS

    def take(self, key: int) -> None:
        self._taken_at[key] = perf_counter()

    def leave(self, key: int) -> None:
        self._taken_at.pop(key, None)
        if self.waiting:
            self._budget.start_serving()

    def wait(self, step: Callable[[], None]) -> None:
        """Runs `step` in its turn, once a place has come free. Another may have taken it."""
        self.waiting.append(step)
        self._budget.start_serving()


class Meter:
    """Knows whose work the loop is doing. That is nobody's while the limits are lifted."""

    __slots__ = ("_collecting_since", "_cpu", "_cpu_read_at", "payer", "since")

    def __init__(self) -> None:
        self.payer: LoopBudget | None = None
        self.since = self._collecting_since = self._cpu = self._cpu_read_at = 0.0

    def switch(self, payer: LoopBudget | None) -> LoopBudget | None:
        """Charges the present payer, and returns it."""
        now, before = perf_counter(), self.payer
        used = now - self.since
        # Nobody pays for time in which the process did not run. Reading CPU time is a system
        # call, so it is done once a millisecond at most.
        if now - self._cpu_read_at > 0.001:
            cpu = thread_time()
            used, self._cpu, self._cpu_read_at = min(used, cpu - self._cpu), cpu, now
        if before is not None:
            before.charge(used, now)
        self.payer, self.since = payer, now
        return before

    def leave_out_collection(self, phase: str, _: object) -> None:
        """For `gc.callbacks`. Whoever happens to set the collector off has not made its work."""
        if phase == "start":
            self._collecting_since = perf_counter()
        else:
            self.since += perf_counter() - self._collecting_since

    def run(self, payer: LoopBudget | None, step: Callable[[*Args], T], *args: *Args) -> T:
        if payer is self.payer:
            return step(*args)
        before = self.switch(payer)
        try:
            return step(*args)
        finally:
            self.switch(before)

    async def run_steps(self, payer: LoopBudget | None, work: Awaitable[T]) -> T:
        """Awaits `work`, charging each of its steps."""
        return await (self._steps(payer, work.__await__()) if payer else work)

    @coroutine
    def _steps(self, payer: LoopBudget, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
        resume: Callable[[Any], Any] = steps.send
        given = None
        while True:
            try:
                awaited = self.run(payer, resume, given)
            except StopIteration as end:
                result: T = end.value
                return result
            try:
                resume, given = steps.send, (yield awaited)
            except BaseException as error:
                resume, given = steps.throw, error


meter = Meter()
gc.callbacks.append(meter.leave_out_collection)


def charged(payer: LoopBudget | None, callback: Callable[[T], None]) -> Callable[[T], None]:
    run: Callable[..., None] = meter.run
    return partial(run, payer, callback)
