"""Names that can't be guessed."""

import re
from base64 import b32encode
from hashlib import sha256
from secrets import token_bytes, token_hex

from parlour.refusal import Refusal

ROOM_ID = re.compile(r"[a-z0-9]{16,64}")
TOKEN = re.compile(r"[A-Za-z0-9_-]{43,128}")


def new_room_id() -> str:
    return b32encode(token_bytes(10)).decode().lower()


def new_seed() -> str:
    return token_hex(16)


def new_token() -> str:
    return token_hex(32)


def player_of(token: str) -> str:
    if not TOKEN.fullmatch(token):
        raise Refusal("bad_message", "A token is 43 to 128 letters, digits, - or _.")
    return sha256(token.encode()).hexdigest()[:32]
