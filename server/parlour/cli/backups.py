"""A backup is gzip around lines of JSON: a header, then a line for each record."""

import gzip
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
import typer
from msgspec import Struct
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from parlour.cli.options import fail
from parlour.features.assembly import kinds_of_record
from parlour.features.chat.kind import ChatKind
from parlour.features.rooms.kind import RoomKind
from parlour.refusal import Refusal
from parlour.runtime import backup
from parlour.runtime.backup import SavedRecord
from parlour.runtime.effects import OUTBOX
from parlour.store.store import Store

FORMAT = 2
ROOM = RoomKind.prefix


class Header(Struct):
    parlour_backup: int


class Format1Line(Struct):
    """A room and its chat."""

    id: str
    version: int
    now: int
    room: bytes
    log: list[bytes]
    lounge: bytes

    def records(self) -> Iterator[SavedRecord]:
        yield SavedRecord(f"{ROOM}:{self.id}", self.version, self.now, self.room, self.log)
        if self.lounge:
            yield SavedRecord(f"{ChatKind.prefix}:{self.id}", 1, self.now, self.lounge)


def _progress() -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    return Progress(*columns, console=Console(stderr=True))


async def back_up(store: Store, path: Path) -> None:
    if path.exists():  # noqa: ASYNC240
        next(_records_in(path), None)  # Only a backup may be replaced by one.
    try:
        # Readable by its owner alone, since it holds the secrets of running games.
        with NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as draft:
            try:
                with gzip.open(draft, "wb", 6) as lines:
                    counts = await _write_lines(store, lines)
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                Path(draft.name).replace(path)  # noqa: ASYNC240
            finally:
                Path(draft.name).unlink(missing_ok=True)  # noqa: ASYNC240
    except OSError as error:
        fail(f"Can't write {path}: {error.strerror}.")
    _list_others("Other records written", counts)
    typer.echo(f"Rooms written to {path}: {counts[ROOM]}")


async def _write_lines(store: Store, lines: gzip.GzipFile) -> Counter[str]:
    kinds, now, counts = kinds_of_record(), await backup.service_time(store), Counter[str]()
    catalogues = backup.catalogues(kinds)
    lines.write(msgspec.json.encode(Header(FORMAT)) + b"\n")
    with _progress() as progress:
        task = progress.add_task(
            "Backing up", total=sum([await store.count(c) for c in catalogues])
        )
        for catalogue in catalogues:
            async for keys in backup.keys_in(store, catalogue):
                records = await backup.take_out(store, kinds, keys, now)
                lines.write(msgspec.json.Encoder().encode_lines(records))
                counts.update(saved.prefix for saved in records)
                progress.advance(task, len(keys))
    return counts


def _list_others(heading: str, counts: Counter[str]) -> None:
    """On standard error, with the progress."""
    if others := [f"{kind} {count}" for kind, count in sorted(counts.items()) if kind != ROOM]:
        typer.echo(f"{heading}: {', '.join(others)}", err=True)


def count_records(path: Path) -> int:
    """Reads the whole file, so that a damaged one is refused before anything is restored."""
    return sum(1 for _ in _records_in(path))


async def restore(store: Store, path: Path, count: int) -> None:
    kinds, now = kinds_of_record(), await backup.service_time(store)
    added, kept = Counter[str](), Counter[str]()
    with _progress() as progress:
        task = progress.add_task("Restoring", total=count)
        # No effect may be stored before its receiver, since a running server would deliver it.
        for _, records in groupby(_records_in(path), lambda saved: saved.prefix == OUTBOX):
            while page := list(islice(records, backup.PAGE)):
                for prefix, is_new in await backup.put_in(store, kinds, page, now):
                    (added if is_new else kept)[prefix] += 1
                progress.advance(task, len(page))
    _list_others("Other records added", added)
    typer.echo(f"Rooms added to {store.place}: {added[ROOM]}. Already there: {kept[ROOM]}.")


def _records_in(path: Path) -> Iterator[SavedRecord]:
    kinds, decode = kinds_of_record(), msgspec.json.decode
    try:
        with gzip.open(path) as lines:
            if (version := decode(lines.readline(100), type=Header).parlour_backup) > FORMAT:
                fail(f"{path} was written by a newer Parlour. Upgrade to open it.")
            for line in lines:
                old = version == 1 and decode(line, type=Format1Line).records()
                for saved in old or [decode(line, type=SavedRecord)]:
                    backup.write_for(
                        saved, kinds, saved.now
                    )  # To learn now whether it can be read.
                    yield saved
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.MsgspecError) as error:
        fail(f"{path} is not a whole backup of Parlour ({error}).")
    except OSError as error:
        fail(f"Can't read {path}: {error.strerror}.")
    except Refusal as refusal:
        fail(f"{path}: {refusal.message}")
