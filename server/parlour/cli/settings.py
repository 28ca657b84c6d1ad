"""How a server is to run, as its flags say."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str
    port: int
    redis: str | None
    data: Path | None
    rate_limits: bool
    proxies: list[str]
    origins: list[str]
    keep_waiting: float
    keep_idle: float
    keep_finished: float
    claim_after: float
    drain: int
    classic_stones: int
