"""Checks passwords, and slows wrong guesses.

Each address has a few tries at a username that nobody else can use up. So a stranger elsewhere
can't lock a member out, and one on the same network only for as long as they keep guessing.
"""

from parlour.features.members.passwords import LONGEST, matches
from parlour.refusal import Refusal
from parlour.runtime.workers import Pool
from parlour.web.limits import Limits, Rate, RateLimited

PER_ADDRESS = Rate("Too many wrong passwords from your network.", 200, 0.5)
OWN_TRIES = Rate("Too many wrong passwords.", 5, 1 / 600)
"""For one address at one username."""
SHARED_TRIES = Rate("Too many wrong passwords.", 5, 1 / 10)
"""At one username, for all addresses that have used up their own."""


def bad_credentials() -> Refusal:
    return Refusal("bad_credentials", "That username and password don't match.")


class Guesses:
    def __init__(self, limits: Limits, pool: Pool) -> None:
        self._limits, self._pool = limits, pool

    async def is_right(self, password: str, password_hash: str, name_id: str, address: str) -> bool:
        # Spent first and given back, or many guesses could be under way at once.
        spent = [self._spend(PER_ADDRESS, address)]
        is_wrong = False
        try:
            try:
                spent.append(self._spend(OWN_TRIES, f"{name_id} {address}"))
            except RateLimited:
                spent.append(self._spend(SHARED_TRIES, name_id))
            guess = password[: LONGEST + 1]
            is_wrong = not await self._pool.run(matches, password_hash, guess)
            return not is_wrong
        finally:
            for rate, spender in () if is_wrong else spent:
                self._limits.refund(rate, spender)

    def _spend(self, rate: Rate, spender: str) -> tuple[Rate, str]:
        self._limits.spend(rate, spender)
        return rate, spender
