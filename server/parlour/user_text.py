"""Text from users that others will read. The page's `ui/printable.ts` keeps the same rules."""

import re
import unicodedata
from typing import Literal

from parlour.phrase import Phrase, phrase
from parlour.refusal import Refusal

What = Literal["name", "chat line", "layout name", "reason"]

MAX_NAME = 40
UNNAMED, ANONYMOUS = "Guest", "Anonymous"
"""The second is for a deleted member. The page shows both in its own language."""
JOINERS = "\u200c\u200d"  # Persian spelling and emoji need them.
UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
TAGS = range(0xE0000, 0xE0080)
"""An invisible copy of ASCII, in which any text could be hidden."""
TAGGED_FLAGS = re.compile(
    "|".join(
        "\U0001f3f4" + "".join(chr(TAGS[ord(letter)]) for letter in f"{region}\x7f")
        for region in ("gbeng", "gbsct", "gbwls")
    )
)
"""England, Scotland and Wales: the only emoji that are spelt with tags."""
INVISIBLE = re.compile(
    # Unicode's Default_Ignorable_Code_Point, which `unicodedata` doesn't have.
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
    # Symbols that are drawn as nothing, such as the empty Braille cell.
    "\u2800\ufffc\U00016fe4\U0001d159]"
)


def is_blank(text: str) -> bool:
    return not INVISIBLE.sub("", text).strip()


def printable(text: str, what: What, most: int) -> str:
    """Without outer spaces, and empty if nothing of it would be seen."""
    if len(text) > most:
        raise Refusal.saying("bad_message", _too_long(most)[what])
    if is_blank(text):
        return ""
    for character in TAGGED_FLAGS.sub("", text):
        hidden = unicodedata.category(character) in UNPRINTABLE or ord(character) in TAGS
        if hidden and character not in JOINERS:
            raise Refusal.saying("bad_message", _unprintable(f"U+{ord(character):04X}")[what])
    return text.strip()


def _too_long(most: int) -> dict[What, Phrase]:
    return {
        "name": phrase("A name may have at most {most} characters.", most=most),
        "chat line": phrase("A chat line may have at most {most} characters.", most=most),
        "reason": phrase("A reason may have at most {most} characters.", most=most),
        "layout name": phrase("A layout's name may have at most {most} characters.", most=most),
    }


def _unprintable(code: str) -> dict[What, Phrase]:
    return {
        "name": phrase("A name may not contain the unprintable character {code}.", code=code),
        "reason": phrase("A reason may not contain the unprintable character {code}.", code=code),
        "chat line": phrase(
            "A chat line may not contain the unprintable character {code}.", code=code
        ),
        "layout name": phrase(
            "A layout's name may not contain the unprintable character {code}.", code=code
        ),
    }


def player_name(text: str | None, otherwise: str = UNNAMED) -> str:
    return printable(text or "", "name", MAX_NAME) or otherwise
