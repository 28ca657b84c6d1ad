"""What may be a username, and which are the same."""

import itertools
import re
import unicodedata
from collections.abc import Iterator

from precis_i18n import get_profile

from parlour.refusal import Refusal

SHORTEST, LONGEST = 2, 30
LONGEST_AS_TYPED = 4 * LONGEST
"""An accent may be typed apart from its letter."""
PUNCTUATION = "-_."
_PROFILE = get_profile("UsernameCasePreserved")


def _is_letter_or_digit(character: str) -> bool:
    """Many scripts write vowels as marks."""
    return character.isalpha() or character.isdecimal() or unicodedata.category(character)[0] == "M"


def tidy_username(text: str) -> str | None:
    """In its normal form, with its case kept. None if it is no username."""
    try:
        name: str = _PROFILE.enforce(text[:LONGEST_AS_TYPED].strip())
    except UnicodeError:
        return None
    fits = SHORTEST <= len(name) <= LONGEST and len(text) <= LONGEST_AS_TYPED
    is_plain = all(_is_letter_or_digit(one) or one in PUNCTUATION for one in name)
    return name if fits and is_plain and any(map(str.isalnum, name)) else None


def checked_username(text: str) -> str:
    if name := tidy_username(text):
        return name
    raise Refusal(
        "bad_message",
        "A username has 2 to 30 letters, digits, hyphens, underscores and full stops, "
        "all written in one direction.",
    )


def folded(username: str) -> str:
    """Equal for usernames that are the same."""
    return unicodedata.normalize("NFC", username.casefold())


def usernames_for(name: str) -> Iterator[str]:
    """For "Ada Li": ada.li, ada.li2, ada.li3 and so on."""
    text = re.sub("['’]", "", unicodedata.normalize("NFKC", name).lower())
    words = "".join(one if _is_letter_or_digit(one) or one == "-" else " " for one in text).split()
    stem = ".".join(words)[: LONGEST - 4].strip(PUNCTUATION)
    if not (stem and tidy_username(f"{stem}2")):
        stem = "member"
    numbered = (f"{stem}{number}" for number in itertools.count(2))
    return filter(None, map(tidy_username, itertools.chain([stem], numbered)))
