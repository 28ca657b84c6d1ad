"""The address to give to friends, for a host who opened the page at 127.0.0.1 or localhost."""

import re
import socket
from collections.abc import Callable
from ipaddress import ip_address

from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from parlour.web.http import json_response
from parlour.web.openapi import Route

EVERY_INTERFACE = ("0.0.0.0", "::")
OWN_ORIGIN = re.compile(r"http://(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])(?::(\d{1,5}))?")
PROXY_HEADER = re.compile(r"forwarded|via|x-forwarded-.*|x-real-ip")


class Listening(Struct, frozen=True):
    host: str = "127.0.0.1"
    network_address: Callable[[], str] = socket.gethostname
    """Asked each time, since a laptop moves between networks."""


class Address(Struct):
    origin: str | None = None
    """Where other devices reach this server."""
    loopback_only: bool = False
    """No other device can reach it. Both are told only to a browser on the server's computer."""


def _is_loopback(host: str) -> bool:
    return ip_address(host.removeprefix("::ffff:")).is_loopback


def _port_opened_here(request: Request) -> int | None:
    """The server's port, if a browser on this computer opened it directly.

    A local proxy's visitors come from loopback too, and a bare one adds no header. But their page's
    origin is the proxy's, and so differs from the server's own in its name or its port.
    """
    headers, port = request.headers, request.scope["server"][1]
    origin = OWN_ORIGIN.fullmatch(headers.get("Origin", ""))
    is_own_page = origin and int(origin[2] or 80) == port
    is_proxied = request.scope["http_version"] == "1.0" or any(map(PROXY_HEADER.fullmatch, headers))
    is_local = request.client and _is_loopback(request.client.host)
    same_host = headers.get("Origin") == f"http://{headers.get('Host')}"
    return port if is_own_page and same_host and is_local and not is_proxied else None


def address_route(listening: Listening) -> Route:
    async def address(request: Request) -> Response:
        if (port := _port_opened_here(request)) is None:
            return json_response(Address())
        if listening.host in EVERY_INTERFACE:
            return json_response(Address(f"http://{listening.network_address()}:{port}"))
        return json_response(Address(loopback_only=_is_loopback(listening.host)))

    summary = "For the page alone: the address to give to friends. A GET would carry no Origin"
    return Route("POST", "/api/address", address, "findAddress", summary, Address)
