"""Addresses as people copy them."""

import re
from urllib.parse import urlsplit

SOCKET_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}


def _split(address: str) -> tuple[str, str, str]:
    address = address.strip()
    parts = urlsplit(address if "://" in address else f"http://{address}")
    if parts.scheme not in SOCKET_SCHEMES or not parts.hostname or parts.port == 0:
        raise ValueError("A server's address looks like http://localhost:5000.")
    return parts.scheme, parts.netloc, parts.path.rstrip("/")


def split_link(link: str) -> tuple[str, str]:
    """The server's address and the room's id in an invite link. Raises ValueError."""
    scheme, host, path = _split(link)
    if not (found := re.fullmatch(r"(.*)/r/([^/]+)", path)):
        raise ValueError("An invite link looks like http://localhost:5000/r/k7m2qx9w4tbd3hza.")
    return f"{scheme}://{host}{found[1]}", found[2]


def socket_address(server: str) -> str:
    scheme, host, path = _split(server)
    return f"{SOCKET_SCHEMES[scheme]}://{host}{path.removesuffix('/ws')}/ws"
