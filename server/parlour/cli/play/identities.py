"""Who one is on each server: a guest's token for each name, and a member's sign-in."""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import msgspec

from parlour.cli.play.saves import write_atomically
from parlour.client.links import socket_address


class SignIn(msgspec.Struct, frozen=True):
    site: str
    username: str
    token: str


def site_of(address: str) -> str:
    """One spelling of a server's address, as its links begin. Raises ValueError."""
    scheme, host, path, *_ = urlsplit(socket_address(address))
    user, at, host = host.rpartition("@")
    host = host.lower().removesuffix(":443" if scheme == "wss" else ":80")
    return f"http{scheme.removeprefix('ws')}://{user}{at}{host}{path.removesuffix('/ws')}"


class Identities:
    """Every secret is one server's alone, so that no server learns what another accepts."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "identities"

    def _path(self, *key: str, suffix: str = "") -> Path:
        return self._folder / (hashlib.sha256(ascii(key).encode()).hexdigest()[:32] + suffix)

    def _write(self, path: Path, data: bytes) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        write_atomically(path, data)

    def _secret(self, path: Path) -> str:
        if not path.exists():
            self._write(path, secrets.token_urlsafe(32).encode())
        return path.read_text(errors="replace").strip()

    def guest_token(self, server: str, name: str) -> str:
        return self._secret(self._path(server, name))

    def device_key(self, site: str) -> str:
        return self._secret(self._path(site, suffix=".device"))

    def sign_ins(self) -> dict[str, SignIn]:
        """By site. A damaged file is as good as signed out."""
        found = []
        for path in sorted(self._folder.glob("*.member")):
            with suppress(msgspec.DecodeError, UnicodeError):
                found.append(msgspec.json.decode(path.read_bytes(), type=SignIn))
        return {sign_in.site: sign_in for sign_in in found}

    def keep(self, sign_in: SignIn) -> None:
        self._write(self._path(sign_in.site, suffix=".member"), msgspec.json.encode(sign_in))

    def forget(self, site: str) -> None:
        self._path(site, suffix=".member").unlink(missing_ok=True)
