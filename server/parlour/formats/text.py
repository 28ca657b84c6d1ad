"""Text files as people really save them."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from charset_normalizer import from_bytes

from parlour.refusal import Code, Refusal
from parlour.user_text import JOINERS, TAGGED_FLAGS, is_blank

MAX_LABEL = 100
ENCODINGS = ["ascii", "utf_8", "cp1252"]
"""Without ASCII in the list, the library does not prefer UTF-8, and garbles Japanese names."""
WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def may_be_wide(data: bytes) -> bool:
    """Nearly any even number of bytes reads as Chinese in UTF-16, so that needs a sign."""
    return b"\0" in data or data.startswith((BOM_UTF16_LE, BOM_UTF16_BE))


PLAIN = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("\u00a0\u202f\u3000", " ")
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060", "")
    | {"\u3001": ",", "\u3002": ".", "\u2026": "..."}
)
"""For `str.translate`: full-width forms, and what word processors and web pages put in."""
QUOTES = '"\u201c\u201d\u201e\u201f\u00ab\u00bb\uff02'
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")
"""In a program's output that was saved from a terminal."""


def decode_text(data: bytes, code: Code = "bad_record") -> str:
    """Byte order marks are dropped, and every line ends in a line feed alone."""
    encodings = ENCODINGS + WIDE_ENCODINGS if may_be_wide(data) else ENCODINGS
    # These files are mostly punctuation, which the default threshold would take for noise.
    match = from_bytes(data, cp_isolation=encodings, threshold=10).best()
    if match is None:
        raise Refusal(code, "This is not text in UTF-8, UTF-16, UTF-32 or Windows-1252.")
    text = str(match).replace("\ufeff", "").rstrip("\x1a\x00")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def label(text: str, limit: int = MAX_LABEL) -> str:
    """A name from a file, as one short line that is safe to print."""
    text = text[: limit * 4]
    flags = {at for flag in TAGGED_FLAGS.finditer(text) for at in range(*flag.span())}
    shown = "".join(
        c if c.isprintable() or c in JOINERS or at in flags else " " for at, c in enumerate(text)
    )
    return "" if is_blank(shown) else " ".join(shown.split())[:limit]


def paragraphs(text: str) -> str:
    """A comment from a file, whole and with its line breaks, but safe to print."""
    return "\n".join(label(line, len(line)) for line in text.splitlines()).strip()
