"""A member's tokens and one-time codes."""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from secrets import choice

from msgspec.structs import replace

from parlour.features.players.account import HOUR, Member, SignIn, SignInCode
from parlour.features.players.tokens import digest_of
from parlour.refusal import Refusal

MAX_SIGN_INS = 20
MAX_CODES = 4
CODE_LIFE = 14 * 24 * HOUR
CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
"""Without those that look alike on a printed card."""
CODE_LENGTH = 16


def new_code() -> str:
    return "-".join(textwrap.wrap("".join(choice(CODE_LETTERS) for _ in range(CODE_LENGTH)), 4))


def code_digest(code: str) -> str:
    """However it was typed."""
    return digest_of(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code).lower()))


def with_code(member: Member, code: str, now: int, *, keep_others: bool = False) -> Member:
    kept = member.codes if keep_others else ()
    codes = (*kept, SignInCode(code_digest(code), now + CODE_LIFE))
    return replace(member, codes=codes[-MAX_CODES:])


def bad_code() -> Refusal:
    return Refusal(
        "bad_credentials", "That code is wrong, used or too old. Ask an organiser for a new one."
    )


def use_code(member: Member, digest: str, now: int) -> Member:
    if not any(code.digest == digest and now < code.expires for code in member.codes):
        raise bad_code()
    return replace(member, codes=())


def with_sign_in(member: Member, sign_in: SignIn) -> Member:
    """The one that has gone unused for longest makes room."""
    newest = sorted(member.sign_ins, key=lambda one: one.used)[1 - MAX_SIGN_INS :]
    return replace(member, sign_ins=(*newest, sign_in))


def device_digest(player: str, device_key: str) -> str:
    """It differs for each member, so the store doesn't show who shares a computer."""
    return digest_of(f"{player} {device_key}")[:32] if device_key else ""


def with_device(member: Member, digest: str) -> Member:
    """The one that signed in longest ago makes room."""
    if not digest:
        return member
    others = (one for one in member.known_devices if one != digest)
    return replace(member, known_devices=(*others, digest)[-MAX_SIGN_INS:])


def keep_sign_ins(member: Member, keep: Callable[[SignIn], bool]) -> Member:
    return replace(member, sign_ins=tuple(filter(keep, member.sign_ins)))


def sign_in_id(sign_in: SignIn) -> str:
    return sign_in.digest[-12:]
