"""Where a request comes from: its address, and the page that sent it."""

from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit


class Peers:
    def __init__(
        self, proxies: Sequence[IPv4Network | IPv6Network], origins: Sequence[str]
    ) -> None:
        self._proxies = proxies
        self.origins = {origin.lower().rstrip("/") for origin in origins}

    def address(self, peer: str, forwarded_for: Sequence[str]) -> str:
        """Whom limits count against. Each trusted proxy vouches for the hop before it only."""
        hops = [hop.strip() for header in forwarded_for for hop in header.split(",")]
        address = _parse(peer)
        while address and hops and any(address in proxy for proxy in self._proxies):
            address = _parse(hops.pop())
        if isinstance(address, IPv6Address):
            return str(IPv6Network((address, 64), strict=False))  # One household has a whole /64.
        return str(address or peer)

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


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.partition("%")[0])
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
