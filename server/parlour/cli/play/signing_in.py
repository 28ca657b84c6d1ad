"""Getting a member's token, and ending it. A password is never an argument, and is never kept."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from getpass import getpass
from pathlib import Path
from urllib.parse import urlsplit

import typer

from parlour.cli.options import fail
from parlour.cli.play.identities import Identities, SignIn, site_of
from parlour.cli.play.next_command import next_command
from parlour.cli.play.screen import MAX_LINE
from parlour.client import Refused, connect, sign_in
from parlour.formats.text import label

DEVICE = "Terminal"
THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
PATIENCE = 15


@contextmanager
def _failing_in_one_line(data: Path) -> Iterator[None]:
    try:
        yield
    except (Refused, ConnectionError, ValueError) as error:
        fail(label(str(error), MAX_LINE))
    except OSError as error:
        fail(f"Cannot keep a sign-in in {data}: {error.strerror}. Name another with --data.")


def _ask(what: str, *, secret: bool) -> str:
    """A script gives each answer as a line of its input."""
    if sys.stdin.isatty():
        answer = (getpass if secret else input)(f"{what}: ")
    else:
        answer = sys.stdin.readline(4 * MAX_LINE).rstrip("\r\n")
    return answer or fail(f"No {what.lower()} was given.")


async def _end(kept: SignIn) -> bool:
    """False if the server may still take the token."""
    try:
        async with asyncio.timeout(PATIENCE), connect(kept.site, token=kept.token) as client:
            await client.request("sign_out")
    except Refused as refusal:
        return refusal.code == "signed_out"
    except (ConnectionError, TimeoutError):
        return False
    return True


async def _begin(
    identities: Identities, site: str, username: str | None, password: str | None, code: str | None
) -> SignIn:
    earlier, key = identities.sign_ins().get(site), identities.device_key(site)
    token = await sign_in(site, username, password, code=code, device=DEVICE, device_key=key)
    # A code works once, so its token is kept before anything else can fail.
    identities.keep(SignIn(site, username or "", token))
    async with connect(site, token=token) as client:
        identities.keep(kept := SignIn(site, label(client.username), token))
    if earlier:
        await _end(earlier)
    return kept


def enter(data: Path, address: str | None, username: str | None, *, by_code: bool) -> None:
    identities = Identities(data)
    with _failing_in_one_line(data):
        if address is None:
            lines = [f"@{kept.username} at {site}" for site, kept in identities.sign_ins().items()]
            typer.echo("\n".join(lines) or "You are signed in nowhere. Give a server's address.")
            return
        address, _, code = address.partition("#")
        site, password = site_of(address.rstrip("/").removesuffix("/sign-in")), None
        if site.startswith("http:") and urlsplit(site).hostname not in THIS_MACHINE:
            typer.echo(f"{site} is not HTTPS, so the network can read your sign-in.", err=True)
        if code or by_code:
            username, code = None, code or _ask("Code", secret=True)
        else:
            username = (username or _ask("Username", secret=False)).removeprefix("@")
            password = _ask("Password", secret=True)
        kept = asyncio.run(_begin(identities, site, username, password, code or None))
    typer.echo(f"Signed in to {site} as @{kept.username}.")
    typer.echo(f"To play: {next_command(data, 'play', 'kalah', '--server', site)}")


def leave(data: Path, address: str | None) -> None:
    identities = Identities(data)
    with _failing_in_one_line(data):
        known = identities.sign_ins()
        if address is None and len(known) > 1:
            fail(f"Name the server, one of: {', '.join(known)}")
        site = site_of(address) if address else next(iter(known), "")
        if site not in known:
            fail(f"You are not signed in to {site}." if site else "You are signed in nowhere.")
        identities.forget(site)
        ended = asyncio.run(_end(known[site]))
    if not ended:
        fail(
            f"The token is deleted here, but {site} did not confirm that it has ended. "
            f"End the sign-in “{DEVICE}” on your account's page."
        )
    typer.echo(f"Signed out of {site}.")
