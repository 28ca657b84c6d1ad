"""The flags of `parlour serve`."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

import typer

from parlour.cli.options import DataFolder, RedisUrl

PORTS = {"min": 0, "max": 65535}


def _flag(name: str, explanation: str, **more: Any) -> Any:
    variable = "PARLOUR_" + name.upper().replace("-", "_")
    return typer.Option(f"--{name}", envvar=variable, help=explanation, **more)


def _days(name: str, what: str) -> Any:
    return _flag(name, f"Days to keep {what}; 0 is for ever.", metavar="DAYS", min=0, max=36500)


@dataclass(frozen=True)
class Settings:
    host: Annotated[str, _flag("host", "Listen here; 0.0.0.0 lets others in.")] = "127.0.0.1"
    port: Annotated[int, _flag("port", "For the page, the API and the socket.", **PORTS)] = 5000
    redis: RedisUrl = None
    data: DataFolder = None
    access: Annotated[
        Literal["open", "members"], _flag("access", "With `members`, guests can only sign in.")
    ] = "open"
    wait_replicas: Annotated[
        int,
        _flag("wait-replicas", "Tell nobody of a move until this many replicas have it.", min=0),
    ] = 0
    workers: Annotated[
        int, _flag("workers", "Processes to serve the port with. Needs --redis.", min=1, max=256)
    ] = 1
    no_rate_limits: Annotated[
        bool, _flag("no-rate-limits", "Lift the rate and per-address limits, for load tests.")
    ] = False
    trust_proxy: Annotated[
        list[str] | None,
        _flag("trust-proxy", "Believe X-Forwarded-For from this address or network. Repeatable."),
    ] = None
    allow_origin: Annotated[
        list[str] | None, _flag("allow-origin", "Let pages of this origin connect. Repeatable.")
    ] = None
    keep_waiting: Annotated[float, _days("keep-waiting", "a room that never filled")] = 1
    keep_idle: Annotated[float, _days("keep-idle", "an unfinished game after its last move")] = 0
    keep_finished: Annotated[float, _days("keep-finished", "a finished game")] = 0
    claim_after: Annotated[
        float,
        _flag("claim-after", "Seconds away after which a game can be claimed.", min=0, max=10**7),
    ] = 60
    drain: Annotated[
        int, _flag("drain", "Seconds over which to hand clients to other nodes at a stop.", min=0)
    ] = 0
    metrics_port: Annotated[
        int | None,
        _flag("metrics-port", "Serve /metrics here; each further worker takes the next.", **PORTS),
    ] = None
    metrics_host: Annotated[str, _flag("metrics-host", "Where /metrics listens.")] = "127.0.0.1"
    log_format: Annotated[Literal["text", "json"], _flag("log-format", "Of the log.")] = "text"
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"],
        _flag("log-level", "At info, each game's start and end is logged."),
    ] = "warning"
    classic_stones: Annotated[
        int,
        _flag("classic-stones", "Stones in each pit of the classic API's games.", min=1, max=24),
    ] = 6
