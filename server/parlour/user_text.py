"""Text from users that others will read."""

import unicodedata

from parlour.refusal import Refusal

MAX_NAME = 40
JOINERS = "\u200c\u200d"  # Persian spelling and emoji need them.
UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def printable(text: str, what: str, most: int) -> str:
    if len(text) > most:
        raise Refusal("bad_message", f"{what} may have at most {most} characters.")
    for character in text:
        if unicodedata.category(character) in UNPRINTABLE and character not in JOINERS:
            problem = f"{what} may not contain the unprintable character U+{ord(character):04X}."
            raise Refusal("bad_message", problem)
    return text.strip() if text.strip().strip(JOINERS) else ""
