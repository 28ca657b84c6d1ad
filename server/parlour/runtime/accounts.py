"""Each address pays for the event loop's time that it uses, and waits while it is in debt."""

import asyncio
import gc
from collections import deque
from collections.abc import Awaitable, Callable, Generator
from time import perf_counter, thread_time
from types import coroutine
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Args = TypeVarTuple("Args")

BURST_SECONDS = 5.0
SHARE = 0.15
"""Of the loop's time, once the burst is spent."""
LONG_STEP_SECONDS, LONG_STEP_WEIGHT, LONG_STEP_MOST = 0.003, 50, 1.5
"""Everyone else waits for a step to end, so a long one costs extra, but at most 1.5 s."""
REST, REST_AFTER_SECONDS = 0.5, 0.0005
"""Even within its burst an address rests for half as long as it has worked, to let others in."""
REQUEST_FEE = 0.0001
"""For what can't be timed, such as the store's reply. It also bounds a run of moves."""
WRITE_FEE = 0.00001
"""For each socket that is written to, since all are written together afterwards."""
PLACES, PLACE_SECONDS = 4, 0.05
"""Requests under way at once, apart from moves. Each may turn costly once the store answers.

One that takes longer is waiting for something else, such as a worker, and gives up its place.
"""
IDLE_SECONDS = 30


class Account:
    __slots__ = (
        "_is_serving",
        "_paid_at",
        "_placeless",
        "_places_taken",
        "_queue",
        "_ready_at",
        "_rested_at",
        "_under_way",
        "fees",
    )

    def __init__(self) -> None:
        self.fees = 0.0
        """Seconds to add to the next charge."""
        self._paid_at = self._rested_at = self._ready_at = perf_counter()
        """When its debt will be paid, its rest will be over, and it may next be served."""
        self._queue: deque[Callable[[], None]] | None = None
        """Steps that wait for their turn. There is no queue until one does."""
        self._under_way = 0
        """How many at its front belong to requests that have begun."""
        self._is_serving = False
        self._places_taken = 0
        self._placeless: list[Callable[[], None]] = []

    def charge(self, seconds: float, now: float) -> None:
        began, cost, self.fees = now - seconds, seconds + self.fees, 0.0
        rested = self._rested_at if self._rested_at > began else began
        self._rested_at = rested = rested + cost * (1 + REST)
        if seconds > LONG_STEP_SECONDS:
            cost += min(LONG_STEP_MOST, (seconds - LONG_STEP_SECONDS) * LONG_STEP_WEIGHT)
        self._paid_at = paid = (self._paid_at if self._paid_at > began else began) + cost / SHARE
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
        return self._queue is not None or bool(self._placeless)

    def must_wait(self) -> bool:
        return self._ready_at > perf_counter() or (self._queue is not None and not self._is_serving)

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
        queue = self._start_serving()
        queue.insert(self._under_way if under_way else len(queue), step)
        self._under_way += under_way

    async def turn(self) -> None:
        """For a request that is under way."""
        if self.must_wait():
            come = asyncio.Event()
            self.wait(come.set, under_way=True)
            await come.wait()

    def has_place(self) -> bool:
        return self._places_taken < PLACES

    def wait_for_place(self, step: Callable[[], None]) -> None:
        """Runs `step` in its turn, once a place has come free. Another may have taken it."""
        self._placeless.append(step)

    def take_place(self) -> Callable[[], None]:
        """Returns how to give it up early."""

        is_held = True

        def leave() -> None:
            nonlocal is_held
            if is_held:
                is_held = False
                timer.cancel()
                self._places_taken -= 1
                if self._placeless:
                    self._start_serving()

        self._places_taken += 1
        timer = asyncio.get_running_loop().call_later(PLACE_SECONDS, leave)
        return leave

    async def place(self) -> Callable[[], None]:
        """Waits for a turn and a place, and takes it."""
        taken: asyncio.Future[Callable[[], None]] = asyncio.get_running_loop().create_future()

        def try_to_take() -> None:
            if not self.has_place():
                self.wait_for_place(try_to_take)
            elif not taken.done():
                taken.set_result(self.take_place())

        if self.must_wait():
            self.wait(try_to_take)
        else:
            try_to_take()
        return await taken

    def _start_serving(self) -> deque[Callable[[], None]]:
        if self._queue is None:
            self._queue = deque()
            asyncio.get_running_loop().call_soon(self._serve)
        return self._queue

    def _serve(self) -> None:
        """One step in each round of the loop, so that a task that it wakes is charged in time."""
        assert self._queue is not None
        loop = asyncio.get_running_loop()
        if (early := self._ready_at - perf_counter()) > 0 and (self._queue or self._placeless):
            loop.call_later(max(early, 0.001), self._serve)  # uvloop rounds a shorter one to none.
            return
        if self._placeless and self.has_place():
            self._queue.append(self._placeless.pop(0))
        if not self._queue:
            self._queue = None
            return
        self._is_serving, self._under_way = True, max(0, self._under_way - 1)
        try:
            meter.run(self, self._queue.popleft())
        finally:
            self._is_serving = False
            loop.call_soon(self._serve)


class Meter:
    """Knows whose work the loop is doing. That is nobody's while the limits are lifted."""

    __slots__ = ("_collecting_since", "_cpu", "_cpu_read_at", "_since", "payer")

    def __init__(self) -> None:
        self.payer: Account | None = None
        self._since = self._collecting_since = self._cpu = self._cpu_read_at = 0.0

    def switch(self, payer: Account | None) -> Account | None:
        """Charges the present payer, and returns it."""
        now, before = perf_counter(), self.payer
        used = now - self._since
        # Nobody pays for time in which the process did not run. Reading CPU time is a system
        # call, so it is done once a millisecond at most.
        if now - self._cpu_read_at > 0.001:
            cpu = thread_time()
            used, self._cpu, self._cpu_read_at = min(used, cpu - self._cpu), cpu, now
        if before is not None:
            before.charge(used, now)
        self.payer, self._since = payer, now
        return before

    def leave_out_collection(self, phase: str, _: object) -> None:
        """For `gc.callbacks`. Whoever happens to set the collector off has not made its work."""
        if phase == "start":
            self._collecting_since = perf_counter()
        else:
            self._since += perf_counter() - self._collecting_since

    def run(self, payer: Account | None, step: Callable[[*Args], T], *args: *Args) -> T:
        if payer is self.payer:
            return step(*args)
        before = self.switch(payer)
        try:
            return step(*args)
        finally:
            self.switch(before)

    async def run_steps(self, payer: Account | None, work: Awaitable[T]) -> T:
        """Awaits `work`, charging each of its steps."""
        return await (self._steps(payer, work.__await__()) if payer else work)

    @coroutine
    def _steps(self, payer: Account, steps: Generator[Any, Any, T]) -> Generator[Any, Any, T]:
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


def charged(payer: Account | None, callback: Callable[[T], None]) -> Callable[[T], None]:
    return lambda result: meter.run(payer, callback, result)
