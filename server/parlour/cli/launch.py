"""Starts a server, or says in one line why it can't."""

import asyncio
import errno
import gc
import logging
import socket
import sys
from contextlib import suppress
from ipaddress import ip_network

import typer

from parlour.cli.options import choose_store, fail
from parlour.cli.settings import Settings
from parlour.games.registry import LEFT_OUT
from parlour.live.node import Node
from parlour.live.schedule import Timing
from parlour.rooms.clock import DAY
from parlour.store.store import StoreError, Unavailable
from parlour.web.limits import Limits
from parlour.web.peers import Peers
from parlour.web.server import Server
from parlour.web.site import Site

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    import resource

    from uvloop import new_event_loop

BACKLOG = 4096


def launch(settings: Settings) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    for problem in LEFT_OUT:
        logging.warning("%s", problem)
    try:
        peers = Peers([ip_network(name, False) for name in settings.proxies], settings.origins)
    except ValueError as error:
        fail(f"--trust-proxy takes an address or a network such as 10.0.0.0/8: {error}.")
    listener = _listen(settings.host, settings.port)
    _allow_many_sockets()
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_serve(settings, peers, listener))
    except StoreError as error:
        fail(error)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0][0]
        return socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            fail(
                f"Port {port} is already in use. Stop what uses it, or choose another with --port."
            )
        if number == errno.EACCES:
            fail(f"This user may not listen on port {port}. Choose one above 1023 with --port.")
        fail(f"Can't listen on {host!r}. Give --host an address of this machine, or 0.0.0.0.")


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


async def _serve(settings: Settings, peers: Peers, listener: socket.socket) -> None:
    store = choose_store(settings.redis, settings.data)
    timing = Timing(
        keep_waiting=round(settings.keep_waiting * DAY),
        keep_idle=round(settings.keep_idle * DAY),
        keep_finished=round(settings.keep_finished * DAY),
        patience=round(settings.claim_after * 1000),
    )
    node = Node(store, timing)
    try:
        await node.start()
    except Unavailable as error:
        fail(f"Can't write to {store.place} ({error}). Check its free space and permissions.")
    try:
        site = Site(node, Limits(settings.rate_limits), peers, settings.classic_stones)
        server = Server(site, settings.drain)
        _announce(listener, store.place)
        gc.freeze()  # What was made at start-up stays, so no collection need look at it again.
        await server.serve([listener])
    finally:
        await node.stop()


def _announce(listener: socket.socket, place: str) -> None:
    host, port = listener.getsockname()[:2]
    shown = socket.gethostname() if host in ("0.0.0.0", "::") else host
    typer.echo(f"Parlour is at http://{f'[{shown}]' if ':' in shown else shown}:{port}/")
    typer.echo(f"Games are kept in {place}")
    if host in ("127.0.0.1", "::1"):
        typer.echo("Only this computer can reach it. To let friends in, add --host 0.0.0.0")
