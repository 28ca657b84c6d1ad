"""A token is a player's secret. Only its digest is stored."""

import re
from hashlib import sha256
from secrets import token_urlsafe

from parlour.refusal import TechnicalRefusal

TOKEN = re.compile(r"[A-Za-z0-9_-]{43,128}")
PLAYER = re.compile(r"[0-9a-f]{32}")
SIGN_IN_TOKEN = re.compile(rf"member-({PLAYER.pattern})-.{{43}}")
"""It names its member, so that one read of their account can check it."""


def checked_token(token: str) -> str:
    if not TOKEN.fullmatch(token):
        raise TechnicalRefusal("bad_message", "A token is 43 to 128 letters, digits, - or _.")
    return token


def digest_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def player_of(token: str) -> str:
    """Whom the token claims to be. Only a guest's is its own proof."""
    claim = SIGN_IN_TOKEN.fullmatch(checked_token(token))
    return claim[1] if claim else digest_of(token)[:32]


def new_sign_in_token(player: str) -> str:
    return f"member-{player}-{token_urlsafe(32)}"
