"""Text files as people really save them."""

import codecs

from parlour.user_text import JOINERS

MAX_LABEL = 100

# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes) -> str:
    """Never fails. Byte order marks are dropped, and every line ends in a line feed alone."""
    text = _decode(data).replace("\ufeff", "").rstrip("\x1a\x00")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    if len(data) >= 2 and 0 in data[:2]:  # ASCII in UTF-16, with no mark
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def label(text: str, limit: int = MAX_LABEL) -> str:
    """A name from a file, as one short line that is safe to print."""
    shown = "".join(c if c.isprintable() or c in JOINERS else " " for c in text[: limit * 4])
    return " ".join(shown.split())[:limit]
