"""Where a request comes from: its address, and the page that sent it."""

import logging
import re
from collections.abc import Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

log = logging.getLogger(__name__)
DEFAULT_PORTS = {"http": 80, "https": 443}
WITH_PORT = re.compile(r"([0-9.]+):[0-9]+|\[(.+)\](?::[0-9]+)?")


def origin_of(url: str) -> str:
    """As a browser would send it. Raises ValueError for what no `Origin` header could equal."""
    plain = url.lower().rstrip("/")
    if plain in ("*", "null"):
        return plain
    if plain == "file:":
        return "file://"  # Electron and some web views send it for a page on the disk.
    parts = urlsplit(plain)
    origin = f"{parts.scheme}://{parts.netloc}"
    if not parts.hostname or parts.geturl() != origin or {"*", "@", ","} & set(origin):
        raise ValueError(url)
    if parts.port and parts.port == DEFAULT_PORTS.get(parts.scheme):
        return origin.rpartition(":")[0]
    return origin


class Peers:
    def __init__(
        self, proxies: Sequence[IPv4Network | IPv6Network], origins: Sequence[str]
    ) -> None:
        self._proxies = proxies
        self._has_warned = False
        # A program may send any text, so each also counts as it was written.
        self.origins = {url.lower().rstrip("/") for url in origins}
        self.warnings: list[str] = []
        for url in origins:
            try:
                self.origins.add(origin_of(url))
            except ValueError:
                self.warnings.append(
                    f"No page has the origin {url!r}. --allow-origin takes * or a scheme and "
                    "one host, without a path, such as https://club.example."
                )

    def address(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Whom limits count against. Each trusted proxy vouches for the hop before it only."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        address = _parse(peer)
        while address and hops and any(address in proxy for proxy in self._proxies):
            address = _parse(hops.pop())
        if isinstance(address, IPv6Address):
            return str(IPv6Network((address, 64), strict=False))  # One household has a whole /64.
        return str(address or peer)

    def warn_of_untrusted_proxy(self, peer: str) -> None:
        """For a request that has X-Forwarded-For, from a peer that is not trusted."""
        if not self._has_warned and (address := _parse(peer)) and address.is_private:
            self._has_warned = True
            log.warning(
                "A proxy forwards requests but is not trusted, so all its visitors share one "
                "address's limits. If it is yours, add --trust-proxy %s",
                address,
            )

    def is_proxy(self, peer: str) -> bool:
        address = _parse(peer)
        return address is not None and any(address in proxy for proxy in self._proxies)

    def allows(self, origin: str | None, host: str) -> bool:
        """Programs send no Origin. A browser's must be this server's own, or be listed."""
        if origin is None or origin.lower() in self.origins or "*" in self.origins:
            return True
        try:
            return bool(host) and urlsplit(origin.lower()).netloc == host.lower()
        except ValueError:
            return False


@lru_cache(maxsize=1024)
def _parse(text: str) -> IPv4Address | IPv6Address | None:
    if with_port := WITH_PORT.fullmatch(text):
        text = with_port[1] or with_port[2]
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
