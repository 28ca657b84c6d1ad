"""Addresses as people copy them."""

import re
from urllib.parse import urlsplit

SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
ROOM_PATH = re.compile(r"(.*)/r/([a-z0-9]+)(?:[^a-z0-9%]|%[0-9a-f]{2})*", re.IGNORECASE)
"""Chat apps glue punctuation to a link, and one that was read out comes back in capitals."""


def _split(address: str) -> tuple[str, str, str]:
    address = address.strip()
    parts = urlsplit(address if "://" in address else f"http://{address}")
    if parts.scheme not in SOCKET_SCHEMES or not parts.hostname or parts.port == 0:
        raise ValueError("A server's address looks like http://localhost:5000.")
    return parts.scheme, parts.netloc, parts.path.rstrip("/")


def split_link(link: str) -> tuple[str, str]:
    """The server's address and the room's id in an invite link. Raises ValueError."""
    scheme, host, path = _split(link)
    if not (found := ROOM_PATH.fullmatch(path)):
        raise ValueError("An invite link looks like http://localhost:5000/r/k7m2qx9w4tbd3hza.")
    return f"{scheme}://{host}{found[1]}", found[2].lower()


def socket_address(server: str) -> str:
    scheme, host, path = _split(server)
    return f"{SOCKET_SCHEMES[scheme]}://{host}{path.removesuffix('/ws')}/ws"
