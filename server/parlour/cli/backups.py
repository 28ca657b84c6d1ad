"""A backup is gzip around lines of JSON: a header, then a line for each room."""

import gzip
import os
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
import typer
from msgspec import Struct
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from parlour.cli.options import fail
from parlour.live import archive
from parlour.live.archive import Archived
from parlour.refusal import Refusal
from parlour.store.store import Store

FORMAT = 1
PAGE = 100


class Header(Struct):
    parlour_backup: int


def _progress() -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=Console(stderr=True))


async def back_up(store: Store, path: Path) -> None:
    keys, count = await archive.room_keys(store), 0
    now = await archive.service_time(store)
    if path.exists():  # noqa: ASYNC240
        next(_rooms_in(path), None)  # Only a backup may be replaced by one.
    try:
        # Readable by its owner alone, since it holds the secrets of running games.
        with NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as draft:
            try:
                with gzip.open(draft, "wb", 6) as lines, _progress() as progress:
                    task = progress.add_task("Backing up", total=len(keys))
                    lines.write(msgspec.json.encode(Header(FORMAT)) + b"\n")
                    for start in range(0, len(keys), PAGE):
                        rooms = await archive.take_out(store, keys[start : start + PAGE], now)
                        lines.write(msgspec.json.Encoder().encode_lines(rooms))
                        count += len(rooms)
                        progress.update(task, completed=min(start + PAGE, len(keys)))
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                Path(draft.name).replace(path)  # noqa: ASYNC240
            finally:
                Path(draft.name).unlink(missing_ok=True)  # noqa: ASYNC240
    except OSError as error:
        fail(f"Can't write {path}: {error.strerror}.")
    typer.echo(f"Rooms written to {path}: {count}")


def count_rooms(path: Path) -> int:
    """Reads the whole file, so that a damaged one is refused before anything is restored."""
    return sum(1 for _ in _rooms_in(path))


async def restore(store: Store, path: Path, count: int) -> None:
    rooms, added, now = _rooms_in(path), 0, await archive.service_time(store)
    with _progress() as progress:
        task = progress.add_task("Restoring", total=count)
        while page := list(islice(rooms, PAGE)):
            added += await archive.put_in(store, page, now)
            progress.advance(task, len(page))
    typer.echo(f"Rooms added to {store.place}: {added}. Already there: {count - added}.")


def _rooms_in(path: Path) -> Iterator[Archived]:
    try:
        with gzip.open(path) as lines:
            if msgspec.json.decode(lines.readline(100), type=Header).parlour_backup > FORMAT:
                fail(f"{path} was written by a newer Parlour. Upgrade to open it.")
            for line in lines:
                room = msgspec.json.decode(line, type=Archived)
                archive.room_write(room, room.now)  # To find out now whether it can be read.
                yield room
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.MsgspecError) as error:
        fail(f"{path} is not a whole backup of Parlour ({error}).")
    except OSError as error:
        fail(f"Can't read {path}: {error.strerror}.")
    except Refusal as refusal:
        fail(f"{path}: {refusal.message}")
