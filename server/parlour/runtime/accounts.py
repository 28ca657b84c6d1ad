"""Each address pays for the event loop's time that it uses, and waits while it is in debt."""

import asyncio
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
LONG_STEP_SECONDS, LONG_STEP_WEIGHT = 0.002, 15
"""Everyone else waits for a step to end, so the rest of a long one counts this many times."""
REST, REST_AFTER_SECONDS = 0.5, 0.0005
"""Even within its burst an address rests for half as long as it has worked, to let others in."""
REQUEST_FEE = 0.0001
"""For what can't be timed, such as the store's reply. It also bounds how many begin at once."""
WRITE_FEE = 0.00001
"""For each socket that is written to, since all are written together afterwards."""
IDLE_SECONDS = 30


class Account:
    __slots__ = (
        "_is_serving",
        "_paid_at",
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
        self._queue: deque[Callable[[], None]] | None = None
        """Steps that wait for their turn. There is no queue until one does."""
        self._under_way = 0
        """How many at its front belong to requests that have begun."""
        self._is_serving = False

    def charge(self, seconds: float, now: float) -> None:
        began, cost, self.fees = now - seconds, seconds + self.fees, 0.0
        rested = self._rested_at if self._rested_at > began else began
        self._rested_at = rested = rested + cost * (1 + REST)
        if seconds > LONG_STEP_SECONDS:
            cost += (seconds - LONG_STEP_SECONDS) * (LONG_STEP_WEIGHT - 1)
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
        return self._queue is not None

    def must_wait(self) -> bool:
        return self._ready_at > perf_counter() or (self._queue is not None and not self._is_serving)

    def admit(self) -> bool:
        """Takes the fee for a request, or says that it must wait. It must be the payer."""
        if self.fees:
            meter.switch(self)  # Brings the charge for the requests before it up to date.
        if self.must_wait():
            return False
        self.fees = REQUEST_FEE
        return True

    def wait(self, step: Callable[[], None], *, under_way: bool = False) -> None:
        """Runs `step` in its turn. Requests that are under way go first, as they hold memory."""
        if self._queue is None:
            self._queue = deque()
            asyncio.get_running_loop().call_soon(self._serve)
        self._queue.insert(self._under_way if under_way else len(self._queue), step)
        self._under_way += under_way

    async def turn(self, *, under_way: bool = False) -> None:
        if self.must_wait():
            come = asyncio.Event()
            self.wait(come.set, under_way=under_way)
            await come.wait()

    def _serve(self) -> None:
        """One step in each round of the loop, so that a task that it wakes is charged in time."""
        loop = asyncio.get_running_loop()
        if not self._queue:
            self._queue = None
        elif (early := self._ready_at - perf_counter()) > 0:
            loop.call_later(max(early, 0.001), self._serve)  # uvloop rounds a shorter one to none.
        else:
            self._is_serving, self._under_way = True, max(0, self._under_way - 1)
            try:
                meter.run(self, self._queue.popleft())
            finally:
                self._is_serving = False
                loop.call_soon(self._serve)


class Meter:
    """Knows whose work the loop is doing. That is nobody's while the limits are lifted."""

    __slots__ = ("_cpu", "_cpu_read_at", "_since", "payer")

    def __init__(self) -> None:
        self.payer: Account | None = None
        self._since = self._cpu = self._cpu_read_at = 0.0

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


def charged(payer: Account | None, callback: Callable[[T], None]) -> Callable[[T], None]:
    return lambda result: meter.run(payer, callback, result)
