"""How much a socket or address may ask. docs/limits.md has the features' limits too."""

from collections import Counter
from time import monotonic
from typing import NamedTuple

from parlour.refusal import Refusal

MAX_FRAME = 64 * 1024
MAX_UPLOAD = 8 * 1024 * 1024
UPLOAD_SECONDS = 120
HELLO_SECONDS = 10
SOCKETS_PER_ADDRESS = 500
UNSENT_BYTES = 1024 * 1024


class Rate(NamedTuple):
    what: str
    burst: int
    per_second: float


MESSAGES = Rate("messages", 400, 50)
WASTED_FRAMES = Rate("refused messages, pings and fragments", 5000, 50)
HEAVY_WORK = Rate("replays and shuffles", 400, 20)
UPLOADS = Rate("uploads", 200, 1)
UPLOAD_UNIT = 512 * 1024
"""An upload counts once more for each of these, since it takes memory and time."""


class RateLimited(Refusal):
    def __init__(self, rate: Rate, retry_after: float) -> None:
        super().__init__("rate_limited", f"Too many {rate.what}. Wait a moment and try again.")
        self.retry_after = round(retry_after + 0.001, 3)


class TokenBucket:
    __slots__ = ("_rate", "_refilled_at")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._refilled_at = 0.0

    def spend(self) -> None:
        rate, now = self._rate, monotonic()
        refilled_at = max(self._refilled_at, now) + 1 / rate.per_second
        early = refilled_at - now - rate.burst / rate.per_second
        if early > 0:
            raise RateLimited(rate, early)
        self._refilled_at = refilled_at

    def is_full(self) -> bool:
        return self._refilled_at <= monotonic()


class Limits:
    """The limits that `--no-rate-limits` lifts. Each node counts for itself."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.sockets: Counter[str] = Counter()
        self._buckets: dict[tuple[Rate, str], TokenBucket] = {}

    def spend(self, rate: Rate, spender: str) -> None:
        if self.enabled:
            self._buckets.setdefault((rate, spender), TokenBucket(rate)).spend()

    def has_room_for(self, address: str) -> bool:
        return not self.enabled or self.sockets[address] < SOCKETS_PER_ADDRESS

    def count_socket(self, address: str, change: int) -> None:
        self.sockets[address] += change
        if not self.sockets[address]:
            del self.sockets[address]

    def forget_idle(self) -> None:
        self._buckets = {key: a for key, a in self._buckets.items() if not a.is_full()}
