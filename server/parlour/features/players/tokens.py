"""A token is a player's secret."""

import re

from parlour.refusal import Refusal

TOKEN = re.compile(r"[A-Za-z0-9_-]{43,128}")


def checked_token(token: str) -> str:
    if not TOKEN.fullmatch(token):
        raise Refusal("bad_message", "A token is 43 to 128 letters, digits, - or _.")
    return token
