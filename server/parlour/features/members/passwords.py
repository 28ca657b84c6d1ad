"""Argon2id, which takes long on purpose. Call `hashed` and `matches` in a worker."""

import unicodedata

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from parlour.refusal import Refusal

SHORTEST, LONGEST = 8, 256
_hasher = PasswordHasher(time_cost=3, memory_cost=19 * 1024, parallelism=1)


def checked_password(password: str) -> str:
    if not SHORTEST <= len(password) <= LONGEST:
        raise Refusal("bad_message", "A password has 8 to 256 characters.")
    return password


def _normal(password: str) -> str:
    """Keyboards differ in how they spell an accent."""
    return unicodedata.normalize("NFC", password)


def hashed(password: str) -> str:
    return _hasher.hash(_normal(password))


def matches(password_hash: str, password: str) -> bool:
    """It takes as long without a hash, so the time doesn't tell whether a member has one."""
    if not password_hash:
        hashed(password)
        return False
    try:
        return _hasher.verify(password_hash, _normal(password))
    except VerificationError:
        return False
