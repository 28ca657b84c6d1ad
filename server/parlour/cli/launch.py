"""Starts a server, or says in one line why it can't."""

import asyncio
import gc
import logging
import shlex
import socket
import sys
from collections.abc import Coroutine
from contextlib import suppress
from functools import partial
from ipaddress import ip_network
from typing import Any

import typer

from parlour.bots.compiled import weakness
from parlour.cli.listening import announce, listen, network_address
from parlour.cli.logs import start_logging
from parlour.cli.options import choose_store, explain_failure, fail
from parlour.cli.settings import Settings
from parlour.cli.supervisor import SupervisedServer, supervise
from parlour.features.assembly import assemble
from parlour.features.classic.feature import ClassicSettings
from parlour.features.invites.address import Listening
from parlour.features.players.kind import ORGANISERS
from parlour.features.rooms.clock import DAY
from parlour.features.rooms.schedule import Timing
from parlour.features.site.settings import Admission
from parlour.games.registry import PLUGIN_WARNINGS
from parlour.runtime.node import Node
from parlour.store.sqlite import SqliteStore
from parlour.store.store import Store, StoreError, Unavailable
from parlour.web.feature import Feature
from parlour.web.limits import Limits
from parlour.web.peers import Peers
from parlour.web.server import Server
from parlour.web.site import Site

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    import resource

    from uvloop import new_event_loop

log = logging.getLogger(__name__)
YOUNG_OBJECTS = 10_000
"""The garbage collector's threshold. A lower one makes each batch of moves start a collection."""


def launch(settings: Settings) -> None:
    start_logging(settings.log_format, settings.log_level)
    if settings.workers > 1 and sys.platform == "win32":
        fail("Windows can't share a port among --workers. Run several servers behind a proxy.")
    try:
        proxies = [ip_network(name, False) for name in settings.trust_proxy or ()]
    except ValueError as error:
        fail(f"--trust-proxy takes an address or a network such as 10.0.0.0/8: {error}.")
    peers = Peers(proxies, settings.allow_origin or ())
    listener = listen(settings.host, settings.port)
    for warning in peers.warnings:
        log.warning("%s", warning)
    _allow_many_sockets()
    if settings.workers == 1:
        _run(_serve(settings, peers, listener, 0))
    else:
        _run(_check_store(settings, listener))
        supervise(settings.workers, partial(_run_worker, settings, peers, listener))


def _run(main: Coroutine[Any, Any, None]) -> None:
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(main)
    except StoreError as error:
        fail(error)


def _run_worker(settings: Settings, peers: Peers, listener: socket.socket, number: int) -> None:
    start_logging(settings.log_format, settings.log_level)
    try:
        _run(_serve(settings, peers, listener, number))
    except typer.Exit as failure:
        sys.exit(failure.exit_code)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def _store(settings: Settings) -> Store:
    return choose_store(settings.redis, settings.data, settings.wait_replicas)


async def _check_store(settings: Settings, listener: socket.socket) -> None:
    store = _store(settings)
    if isinstance(store, SqliteStore):
        fail("Several workers need --redis: the embedded store serves one process.")
    await _announce_start(settings, listener, store, await store.open())
    await store.close()


async def _announce_start(
    settings: Settings, listener: socket.socket, store: Store, warnings: list[str]
) -> None:
    url = announce(listener, store.place)
    with suppress(Unavailable):
        if not await store.count(ORGANISERS):
            flags = ["--redis", "URL"] if settings.redis else []
            flags = flags or (["--data", str(settings.data)] if settings.data else [])
            words = [sys.argv[0], "members", "add", "USERNAME", "--organiser", "--url", url, *flags]
            typer.echo(f"To run it as a club, make its first organiser: {shlex.join(words)}")
    for warning in filter(None, (weakness(), *PLUGIN_WARNINGS, *warnings)):
        log.warning("%s", warning)


async def _serve(settings: Settings, peers: Peers, listener: socket.socket, worker: int) -> None:
    store = _store(settings)
    timing = Timing(
        keep_waiting=round(settings.keep_waiting * DAY),
        keep_idle=round(settings.keep_idle * DAY),
        keep_finished=round(settings.keep_finished * DAY),
        claim_after=round(settings.claim_after * 1000),
    )
    node, site = Node(store), Site(Limits(not settings.no_rate_limits), peers)
    listening = Listening(listener.getsockname()[0], network_address)
    features = assemble(
        node,
        site.limits,
        timing,
        listening,
        ClassicSettings(settings.classic_stones),
        Admission(settings.access == "members"),
    )
    try:
        warnings = await node.start()
    except Unavailable as error:
        fail(explain_failure(store, error))
    try:
        for feature in features:
            feature.start()
        server_type = Server if settings.workers == 1 else SupervisedServer
        server = server_type(node, site, features, settings.drain)
        if settings.metrics_port is not None:
            address = settings.metrics_host, settings.metrics_port + worker
            _export_metrics(node, site, features, *address)
        if settings.workers == 1:
            await _announce_start(settings, listener, store, warnings)
        gc.freeze()  # What was made at start-up stays, so no collection need look at it again.
        gc.set_threshold(YOUNG_OBJECTS)
        await server.serve([listener])
    finally:
        await node.stop()


def _export_metrics(node: Node, site: Site, features: list[Feature], host: str, port: int) -> None:
    from parlour.web.metrics import export

    try:
        export(node, site, features, host, port)
    except (OSError, OverflowError) as error:
        fail(f"Can't serve metrics on {host}:{port} ({error}). Choose another --metrics-port.")
