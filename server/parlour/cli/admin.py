"""The commands that look after a store. They work beside a running server."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from parlour.cli.options import DataFolder, RedisUrl

rooms = typer.Typer(no_args_is_help=True, help="List and delete rooms.")
BackupFile = Annotated[Path, typer.Argument(metavar="FILE")]


@rooms.command("list")
def list_rooms(
    status: Annotated[
        Literal["waiting", "playing", "over"] | None, typer.Option(help="Only these.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON object for each line.")] = False,
    redis: RedisUrl = None,
    data: DataFolder = None,
) -> None:
    """List the stored rooms, oldest first."""
    from parlour.cli import store_commands, stored_rooms

    store_commands.run(redis, data, lambda store: stored_rooms.list_rooms(store, status, as_json))


@rooms.command("delete")
def delete_rooms(
    ids: Annotated[list[str], typer.Argument(metavar="ROOM...", help="Ids or invite links.")],
    redis: RedisUrl = None,
    data: DataFolder = None,
) -> None:
    """Delete rooms for good, with their moves and chat."""
    from parlour.cli import store_commands, stored_rooms

    store_commands.run(redis, data, lambda store: stored_rooms.delete_rooms(store, ids))


def backup(file: BackupFile, redis: RedisUrl = None, data: DataFolder = None) -> None:
    """Write all that is stored to a file, which either kind of store can restore."""
    from parlour.cli import backups, store_commands

    store_commands.run(redis, data, lambda store: backups.back_up(store, file))


def restore(file: BackupFile, redis: RedisUrl = None, data: DataFolder = None) -> None:
    """Add a backup to a store. What the store already has is left as it is."""
    from parlour.cli import backups, store_commands

    count = backups.count_records(file)
    store_commands.run(redis, data, lambda store: backups.restore(store, file, count), create=True)
