"""Names that can't be guessed."""

from base64 import b32encode
from secrets import token_bytes, token_hex


def new_id() -> str:
    """16 letters and digits, fit for a link."""
    return b32encode(token_bytes(10)).decode().lower()


def new_seed() -> str:
    return token_hex(16)
