"""How much a socket or address may ask. docs/limits.md has the features' limits too."""

from collections import Counter
from time import monotonic
from typing import NamedTuple

from parlour.phrase import extracted, phrase
from parlour.refusal import Refusal
from parlour.runtime.loop_budget import LoopBudget

MAX_FRAME = 64 * 1024
MAX_UPLOAD = 8 * 1024 * 1024
UPLOAD_SECONDS = 120
UPLOADING_PER_ADDRESS = 4 * MAX_UPLOAD
"""Bytes in the requests that are under way. Further uploads wait."""
MAX_HEADER = 64 * 1024
HEADER_SECONDS = 12
"""From a connection's start or last answer. Proxies count on it being well over 10."""
ANSWER_SECONDS = 60
LAST_REQUEST_SECONDS = 3
"""For those under way when the node stops."""
HELLO_SECONDS = 10
CONNECTIONS_PER_ADDRESS = 800
"""Sockets included. A browser opens six besides its socket, and a process may have only 1,024."""
SOCKETS_PER_ADDRESS = 500
UNSENT_BYTES = 1024 * 1024


class Rate(NamedTuple):
    too_many: str
    """What the spender is told: a whole sentence, which is extracted for translation."""
    burst: int
    per_second: float


MESSAGES = Rate("Too many messages.", 400, 50)
WASTED_FRAMES = Rate("Too many refused messages, pings and fragments.", 5000, 50)
HEAVY_WORK = Rate("Too many replays, lists, takebacks and shuffles.", 400, 20)
UPLOADS = Rate("Too many uploads.", 200, 1)
UPLOAD_UNIT = 512 * 1024
"""An upload counts once more for each of these, since it takes memory and time."""


class RateLimited(Refusal):
    def __init__(self, rate: Rate, retry_after: float) -> None:
        why = phrase("{too_many} Wait a moment and try again.", too_many=extracted(rate.too_many))
        super().__init__("rate_limited", why.message)
        self.phrase = why
        self.retry_after = round(retry_after + 0.001, 3)


class TokenBucket:
    __slots__ = ("_interval", "_rate", "_refilled_at", "_span")

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._interval, self._span = 1 / rate.per_second, rate.burst / rate.per_second
        self._refilled_at = 0.0

    def spend(self) -> None:
        now = monotonic()
        refilled_at = (self._refilled_at if self._refilled_at > now else now) + self._interval
        if (early := refilled_at - now - self._span) > 0:
            raise RateLimited(self._rate, early)
        self._refilled_at = refilled_at

    def refund(self) -> None:
        self._refilled_at -= 1 / self._rate.per_second

    def is_full(self) -> bool:
        return self._refilled_at <= monotonic()


class Limits:
    """The limits that `--no-rate-limits` lifts. Each node counts for itself."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.sockets: Counter[str] = Counter()
        self.connections: Counter[str] = Counter()
        self._budgets: dict[str, LoopBudget] = {}
        self._buckets: dict[tuple[Rate, str], TokenBucket] = {}

    def spend(self, rate: Rate, spender: str) -> None:
        if self.enabled:
            self._buckets.setdefault((rate, spender), TokenBucket(rate)).spend()

    def refund(self, rate: Rate, spender: str) -> None:
        if bucket := self._buckets.get((rate, spender)):
            bucket.refund()

    def has_room_for(self, address: str) -> bool:
        return not self.enabled or self.sockets[address] < SOCKETS_PER_ADDRESS

    def may_connect(self, address: str) -> bool:
        return not self.enabled or self.connections[address] < CONNECTIONS_PER_ADDRESS

    def count_socket(self, address: str, change: int) -> None:
        count(self.sockets, address, change)

    def count_connection(self, address: str, change: int) -> bool:
        """False if the address now has too many."""
        count(self.connections, address, change)
        return not self.enabled or self.connections[address] <= CONNECTIONS_PER_ADDRESS

    def budget(self, address: str) -> LoopBudget | None:
        if self.enabled and address not in self._budgets:
            self._budgets[address] = LoopBudget()
        return self._budgets.get(address)

    def addresses_in_debt(self) -> int:
        budgets = list(self._budgets.values())
        return sum(any(one.is_overdrawn() for one in budget.both()) for budget in budgets)

    def forget_idle(self) -> None:
        self._buckets = {key: a for key, a in self._buckets.items() if not a.is_full()}
        for address in self._budgets.keys() - self.connections.keys():
            if all(one.is_idle() for one in self._budgets[address].both()):
                del self._budgets[address]


def count(counter: Counter[str], address: str, change: int) -> None:
    """Leaves no zero behind, since addresses come and go."""
    counter[address] += change
    if not counter[address]:
        del counter[address]
