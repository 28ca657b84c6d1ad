"""Checks passwords, and slows wrong guesses.

A device that has signed in before has a few tries that nobody else can use up, and so has each
address. So a stranger can keep a member out only of a new device on the stranger's own network.
"""

from contextlib import suppress

from parlour.features.members.passwords import LONGEST, matches
from parlour.refusal import Refusal
from parlour.runtime.workers import Pool
from parlour.web.limits import Limits, Rate, RateLimited

PER_ADDRESS = Rate("Too many wrong passwords from your network.", 200, 0.5)
OWN_TRIES = Rate("Too many wrong passwords.", 5, 1 / 600)
"""For one address, or one known device, at one username."""
SHARED_TRIES = Rate("Too many wrong passwords.", 5, 1 / 10)
"""At one username, for all addresses that have used up their own."""


def bad_credentials() -> Refusal:
    return Refusal("bad_credentials", "That username and password don't match.")


class Guesses:
    def __init__(self, limits: Limits, pool: Pool) -> None:
        self._limits, self._pool = limits, pool

    async def is_right(
        self, password: str, password_hash: str, name_id: str, address: str, known_device: str
    ) -> bool:
        """`known_device` is empty unless the guess comes from one of that member's."""
        # Spent first and given back, or many guesses could be under way at once.
        spent: list[tuple[Rate, str]] = []
        is_wrong = False
        try:
            if known_device:
                with suppress(RateLimited):
                    spent.append(self._spend(OWN_TRIES, f"{name_id} {known_device}"))
            if not spent:
                spent.append(self._spend(PER_ADDRESS, address))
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
