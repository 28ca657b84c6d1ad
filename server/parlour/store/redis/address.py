"""What a `--redis` URL says. No message from here quotes it, since it may hold a password."""

import os
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
)
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from parlour.store.store import StoreError

Endpoint = tuple[str, int]
"""A host and a port, or the path of a Unix socket and 0."""
SCHEMES = ("redis", "rediss", "redis+sentinel", "rediss+sentinel", "unix")
LOGIN = ("username", "password")
SENTINEL_LOGIN = ("sentinel_username", "sentinel_password")
TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


@dataclass(frozen=True)
class Address:
    place: str
    """The URL without its login and options."""
    seeds: tuple[Endpoint, ...]
    service: str
    """The name under which the sentinels know the primary, or "" without Sentinel."""
    db: int
    tls: bool
    options: dict[str, str] = field(repr=False)

    def connection(self, endpoint: Endpoint, *, sentinel: bool = False) -> AbstractConnection:
        """It is not yet connected, and it leaves retries and time-outs to the caller."""
        username, password = map(self.options.get, SENTINEL_LOGIN if sentinel else LOGIN)
        common: dict[str, Any] = {
            "username": username,
            "password": password,
            "db": 0 if sentinel else self.db,
            "protocol": 2,
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": None,
            "socket_connect_timeout": None,
            "driver_info": None,
        }
        host, port = endpoint
        if not port:
            return UnixDomainSocketConnection(path=host, **common)
        if self.tls:
            common |= {name: self.options.get(name) for name in TLS_FILES}
        return (SSLConnection if self.tls else Connection)(host=host, port=port, **common)


def read_address(url: str) -> Address:
    try:
        return _read(url.strip())
    except ValueError:
        raise StoreError(
            "--redis takes a URL such as redis://:password@localhost:6379 or "
            "redis+sentinel://host1,host2/name. Percent-encode any / ? # @ [ ] in a password."
        ) from None


def _read(url: str) -> Address:
    scheme, _, rest = url.partition("://")
    scheme = scheme.lower()
    parts = urlsplit("//" + rest)
    # An @ this late means a password with an unescaped / or ?, which would be read as the host.
    if scheme not in SCHEMES or "#" in rest or "@" in parts.path + parts.query:
        raise ValueError
    tls, by_sentinel = scheme.startswith("rediss"), scheme.endswith("sentinel")
    options = dict(parse_qsl(parts.query.replace("+", "%2B")))
    known = ("db", *LOGIN, *(SENTINEL_LOGIN if by_sentinel else ()), *(TLS_FILES if tls else ()))
    if options.keys() - set(known):
        raise StoreError(f"The options of a {scheme}:// URL are {', '.join(known)}.")
    for name in options.keys() & TLS_FILES:
        if not os.access(options[name], os.R_OK):
            raise StoreError(f"The {name} file of --redis can't be read. Correct its path.")
    login = zip(LOGIN, (parts.username, parts.password), strict=True)
    options |= {name: unquote(given) for name, given in login if given}
    hosts, service, db = parts.netloc.rpartition("@")[2], "", parts.path.strip("/")
    if by_sentinel:
        service, _, db = db.partition("/")
    if scheme == "unix":
        seeds, db = [(unquote(parts.path), 0)], ""
    else:
        seeds = [_endpoint(host, 26379 if by_sentinel else 6379) for host in hosts.split(",")]
    if by_sentinel and not service:
        raise ValueError
    place = f"{scheme}://{hosts}{parts.path}"
    if not (number := (options.get("db") or db or "0").removeprefix("+")).isdecimal():
        raise StoreError("The database in --redis must be a number, as in redis://localhost/1.")
    return Address(place, tuple(seeds), unquote(service), int(number), tls, options)


def _endpoint(text: str, default_port: int) -> Endpoint:
    parts = urlsplit("//" + text)
    return parts.hostname or "localhost", parts.port or default_port
