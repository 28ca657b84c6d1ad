"""Names and other text from a server, made safe to print."""

from typing import Any
from unicodedata import normalize

from parlour.cli.play.screen import MAX_LINE
from parlour.formats.text import label


def marked(name: str, username: str | None) -> str:
    """A guest who types the mark into their name is shown to be one."""
    if username:
        return f"{name} @{username}"
    return f"{name} (guest)" if "@" in normalize("NFKC", name) else name


def printable(value: Any) -> Any:
    """A server's words must not reach the terminal as control codes."""
    if isinstance(value, str):
        return value if value.isprintable() else label(value, MAX_LINE)
    if isinstance(value, dict):
        return {printable(key): printable(part) for key, part in value.items()}
    return list(map(printable, value)) if isinstance(value, list) else value
