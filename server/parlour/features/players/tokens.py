"""A token is a player's secret."""

import re
from hashlib import sha256

from parlour.refusal import TechnicalRefusal

TOKEN = re.compile(r"[A-Za-z0-9_-]{43,128}")


def checked_token(token: str) -> str:
    if not TOKEN.fullmatch(token):
        raise TechnicalRefusal("bad_message", "A token is 43 to 128 letters, digits, - or _.")
    return token


def player_of(token: str) -> str:
    return sha256(checked_token(token).encode()).hexdigest()[:32]
