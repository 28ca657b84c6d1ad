"""The server's port."""

import errno
import socket
import sys

import typer

from parlour.cli.options import fail

BACKLOG = 4096
AIRPLAY_PORT = 5000
BLOCKED_PORTS = frozenset(
    {1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6679, 6697, 10080}
).union(range(6665, 6670))
"""Those above 1023 that the Fetch standard has browsers refuse."""


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=both
        )
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE and port == AIRPLAY_PORT and sys.platform == "darwin":
            fail(
                f"Port {port} is already in use, probably by AirPlay Receiver. "
                "Turn that off in System Settings, or choose another port with --port."
            )
        if number == errno.EADDRINUSE:
            fail(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            )
        if number == errno.EACCES:
            fail(f"This user may not listen on port {port}. Choose one above 1023 with --port.")
        fail(f"Can't listen on {host!r}. Give --host an address of this machine, or 0.0.0.0.")


def announce(listener: socket.socket, place: str) -> str:
    """Returns the address that it printed."""
    host, port = listener.getsockname()[:2]
    shown = host
    if host == "::" and not socket.has_dualstack_ipv6():
        shown = socket.gethostname()
    elif host in ("0.0.0.0", "::"):
        shown = network_address()
    url = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/"
    typer.echo(f"Parlour is at {url}")
    typer.echo(f"Games are kept in {place}")
    if host in ("127.0.0.1", "::1"):
        typer.echo("Only this computer can reach it. To let friends in, add --host 0.0.0.0")
    if port in BLOCKED_PORTS:
        typer.echo(
            f"Browsers refuse port {port}. Unless a proxy is in front, choose another --port."
        )
    return url


def network_address() -> str:
    """An invite link repeats the address that its host opened, so it must work for friends."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # Only picks a route: nothing is sent.
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
