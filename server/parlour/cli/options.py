"""What the subcommands share."""

import os
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from platformdirs import user_data_path

from parlour.store.problems import UNREACHABLE
from parlour.store.store import Store, Unavailable

RedisUrl = Annotated[
    str | None,
    typer.Option(
        "--redis",
        envvar="PARLOUR_REDIS",
        metavar="URL",
        help="Keep games in this Redis, which any number of nodes may share.",
    ),
]
DataFolder = Annotated[
    Path | None,
    typer.Option(
        "--data",
        envvar="PARLOUR_DATA",
        metavar="DIR",
        help="Keep games in this folder.",
        show_default="your data folder",
    ),
]


def fail(problem: object) -> NoReturn:
    typer.echo(f"parlour: {problem}", err=True)
    raise typer.Exit(1)


def explain_failure(store: Store, error: Unavailable) -> str:
    return f"Can't use {store.place} ({error}). {store.problems.latest or UNREACHABLE}"


def data_folder(data: Path | None) -> Path:
    return data or user_data_path("parlour", appauthor=False)


def choose_store(redis: str | None, data: Path | None, wait_replicas: int = 0) -> Store:
    if redis and data:
        # A flag on the command line wins over the other store's environment variable.
        redis_inherited = redis == os.environ.get("PARLOUR_REDIS")
        data_inherited = data == Path(os.environ.get("PARLOUR_DATA", ""))
        if redis_inherited != data_inherited:
            redis, data = (None, data) if redis_inherited else (redis, None)
    if redis and data:
        fail("Give either --redis (PARLOUR_REDIS) or --data (PARLOUR_DATA), not both.")
    if redis:
        from parlour.store.redis.store import RedisStore

        return RedisStore(redis, wait_replicas)
    if wait_replicas:
        fail("--wait-replicas (PARLOUR_WAIT_REPLICAS) needs --redis.")
    from parlour.store.sqlite import SqliteStore

    return SqliteStore(data_folder(data))
