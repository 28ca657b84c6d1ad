"""The times at which this node did not serve: its event loop stalled, or the store was away."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

TICK = 100
STALL = 150
"""Milliseconds by which a tick must be late to count."""
SLOW_BEAT = 0.3
"""Seconds. A store that takes longer over a beat is away."""
REMEMBERED = 256


class Span(NamedTuple):
    """In service time."""

    start: int
    end: int


class Interruptions:
    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self._spans: deque[Span] = deque(maxlen=REMEMBERED)
        self._next_tick: int | None = None
        self._store_away_since: int | None = None
        self._last_answer: int | None = None
        self._beat_sent_at = 0.0

    async def watch_loop(self) -> None:
        while True:
            self._next_tick = self._now() + TICK
            await asyncio.sleep(TICK / 1000)
            self._note_any_stall(self._now())

    def _note_any_stall(self, now: int) -> None:
        if self._next_tick is not None and now - self._next_tick > STALL:
            self._add(Span(self._next_tick - TICK, now))
            self._next_tick = now + TICK

    def beat_sent(self) -> None:
        self._beat_sent_at = monotonic()

    def _note_any_slow_beat(self) -> bool:
        if (
            self._beat_sent_at
            and self._last_answer
            and monotonic() - self._beat_sent_at > SLOW_BEAT
        ):
            self.store_failed(self._last_answer)
            return True
        return False

    def store_failed(self, since: int) -> None:
        self._store_away_since = min(since, self._store_away_since or since)

    def store_answered(self, now: int) -> None:
        """`now` is earlier than this node reckoned if service time has stood still."""
        is_late, self._beat_sent_at = self._note_any_slow_beat(), 0.0
        if is_late:
            return  # Its time may be from before the interruption, so the next beat ends that.
        self._last_answer = now
        if self._store_away_since is not None:
            self._add(Span(self._store_away_since, now))
            self._store_away_since = None
        while self._spans and self._spans[-1].start >= now:
            self._spans.pop()
        if self._spans and self._spans[-1].end > now:
            self._spans[-1] = Span(self._spans[-1].start, now)

    def _add(self, span: Span) -> None:
        while self._spans and self._spans[-1].end >= span.start:
            overlapping = self._spans.pop()
            span = Span(min(overlapping.start, span.start), max(overlapping.end, span.end))
        self._spans.append(span)

    def between(self, start: int, now: int) -> list[Span]:
        """Those that reach past `start`, in the order of their beginnings."""
        # A request that waited through either may be handled before the late tick or answer.
        self._note_any_stall(now)
        self._note_any_slow_beat()
        spans = [] if self._store_away_since is None else [Span(self._store_away_since, now)]
        if self._spans and self._spans[-1].end > start:
            spans += [span for span in self._spans if span.end > start]
        return sorted(spans)
