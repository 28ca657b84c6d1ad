"""How many rooms one player or address may open, and how much of the lobby they get."""

from collections import Counter, deque
from time import monotonic

from parlour.refusal import Refusal
from parlour.store.store import Store
from parlour.web.limits import Limits, Rate

NEW_ROOMS = Rate("Too many new rooms.", 400, 2)
NEW_ROOMS_A_DAY = Rate("Too many new games from your network today.", 5000, 5000 / 86_400)
CHALLENGES = Rate("Too many challenges to one member.", 60, 0.2)
ROOMS_PER_PLAYER = 500
LISTING_COUNTS_FOR = 3600
"""Seconds for which a listed room lowers its creator's next ones in the lobby."""
PLAYERS_TOLD_APART = 64


class Shares:
    def __init__(self, store: Store, limits: Limits) -> None:
        self._store, self._limits = store, limits
        self._listed: deque[tuple[float, str, str]] = deque()
        self._listers: dict[str, Counter[str]] = {}

    def spend_a_room(self, address: str) -> None:
        self._limits.spend(NEW_ROOMS, address)
        self._limits.spend(NEW_ROOMS_A_DAY, address)

    def spend_a_challenge(self, address: str, opponent: str) -> None:
        self._limits.spend(CHALLENGES, f"{address} {opponent}")

    async def require_space(self, player: str) -> None:
        index = f"unfinished:{player}"
        if self._limits.enabled and await self._store.count(index) >= ROOMS_PER_PLAYER:
            raise Refusal(
                "limit_reached",
                "You have {count} unfinished games. Finish or resign some.",
                count=ROOMS_PER_PLAYER,
            )

    def lobby_penalty(self, address: str, player: str) -> int:
        """Everyone's first room comes before anyone's second, and addresses take turns."""
        if not self._limits.enabled:
            return 0
        self._forget_until(monotonic() - LISTING_COUNTS_FOR)
        listers = self._listers.setdefault(address, Counter())
        penalty = PLAYERS_TOLD_APART * listers[player] + min(len(listers), PLAYERS_TOLD_APART - 1)
        listers[player] += 1
        self._listed.append((monotonic(), address, player))
        return penalty

    def _forget_until(self, time: float) -> None:
        while self._listed and self._listed[0][0] < time:
            _, address, player = self._listed.popleft()
            listers = self._listers[address]
            listers[player] -= 1
            if not listers[player]:
                del listers[player]
            if not listers:
                del self._listers[address]
