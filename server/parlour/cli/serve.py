"""The flags of `parlour serve`."""

from typing import Annotated, Any

import typer

from parlour.cli.options import DataFolder, RedisUrl
from parlour.cli.settings import Settings


def _flag(name: str, explanation: str, **more: Any) -> Any:
    twin = "PARLOUR_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=twin, help=explanation, **more)


def _days(name: str, what: str) -> Any:
    return _flag(name, f"Days to keep {what}; 0 is for ever.", metavar="DAYS", min=0, max=36500)


def serve(
    host: Annotated[
        str, _flag("host", "Listen here; 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, _flag("port", "For the page, the API and the socket.", min=0, max=65535)
    ] = 5000,
    redis: RedisUrl = None,
    data: DataFolder = None,
    no_rate_limits: Annotated[
        bool, _flag("no-rate-limits", "Lift the rate and per-address limits, for load tests.")
    ] = False,
    trust_proxy: Annotated[
        list[str] | None,
        _flag("trust-proxy", "Believe X-Forwarded-For from this address or network. Repeatable."),
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _flag("allow-origin", "Let pages of this origin connect. Repeatable.")
    ] = None,
    keep_waiting: Annotated[float, _days("keep-waiting", "a room that never filled")] = 1,
    keep_idle: Annotated[float, _days("keep-idle", "an unfinished game after its last move")] = 0,
    keep_finished: Annotated[float, _days("keep-finished", "a finished game")] = 0,
    claim_after: Annotated[
        float, _flag("claim-after", "Seconds of absence after which a game can be claimed.", min=0)
    ] = 60,
    drain: Annotated[
        int, _flag("drain", "Seconds over which to hand clients to other nodes at a stop.", min=0)
    ] = 0,
    classic_stones: Annotated[
        int,
        _flag("classic-stones", "Stones in each pit of the classic API's games.", min=1, max=24),
    ] = 6,
) -> None:
    """Serve the page, the HTTP API and the WebSocket."""
    from parlour.cli.launch import launch

    launch(
        Settings(
            host=host,
            port=port,
            redis=redis,
            data=data,
            rate_limits=not no_rate_limits,
            proxies=trust_proxy or [],
            origins=allow_origin or [],
            keep_waiting=keep_waiting,
            keep_idle=keep_idle,
            keep_finished=keep_finished,
            claim_after=claim_after,
            drain=drain,
            classic_stones=classic_stones,
        )
    )
