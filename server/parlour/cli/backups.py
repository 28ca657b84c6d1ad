"""A backup is gzip around lines of JSON: a header, then a line for each record."""

import gzip
import os
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice
from pathlib import Path
from tempfile import NamedTemporaryFile

import msgspec
import typer
from msgspec import Struct
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from parlour.cli.options import fail
from parlour.cli.store_commands import fail_if_incomplete, feature_on, is_damaged
from parlour.features.assembly import kinds_of_record
from parlour.features.chat.kind import ChatKind
from parlour.features.members.feature import Members
from parlour.features.rooms.kind import RoomKind
from parlour.refusal import Refusal
from parlour.runtime import backup
from parlour.runtime.backup import SavedRecord
from parlour.runtime.effects import OUTBOX
from parlour.store.problems import NOTHING_TO_SAVE
from parlour.store.store import Damaged, Store

FORMAT = 2
ROOM = RoomKind.prefix
NAMES = {ChatKind.prefix: "chat", OUTBOX: "effects"}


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
    advice = " Only a backup is replaced, so name a new file."
    has_records = (replaces := path.exists()) and next(_records_in(path, advice), None)  # noqa: ASYNC240
    try:
        # Readable by its owner alone, since it holds the secrets of running games.
        with NamedTemporaryFile(dir=path.parent, prefix=".backup-", delete=False) as draft:
            try:
                with gzip.open(draft, "wb", 6) as lines:
                    counts, unread = await _write_lines(store, lines)
                draft.flush()
                os.fsync(draft.fileno())
                draft.close()
                # A backup reads only some of a file's pages, and a server needs the others too.
                await store.look_for_damage()
                if not counts:
                    fail_if_incomplete(store, unread, NOTHING_TO_SAVE)
                if replaces and (unread or is_damaged(store)):
                    # The earlier backup may be the only whole copy of what is now damaged.
                    path = path.with_name(f"{path.name}.partial")
                elif has_records and not counts:
                    fail(
                        f"No games are kept in {store.place}, so {path} is left as it is. "
                        "Check --redis or --data, or name a new file."
                    )
                Path(draft.name).replace(path)  # noqa: ASYNC240
            finally:
                Path(draft.name).unlink(missing_ok=True)  # noqa: ASYNC240
    except OSError as error:
        fail(f"Can't write {path}: {error.strerror}.")
    except Damaged as error:
        fail(f"Can't use {store.place} ({error}). {NOTHING_TO_SAVE}")
    _list_others("Other records written", counts)
    typer.echo(f"Rooms written to {path}: {counts[ROOM]}")
    cure = f"Restore {path}, and then your last whole backup, into a new folder."
    fail_if_incomplete(store, unread, cure)


async def _write_lines(store: Store, lines: gzip.GzipFile) -> tuple[Counter[str], dict[str, str]]:
    """How many records of each kind were written, and why the others could not be read."""
    kinds, now = kinds_of_record(), None
    with suppress(Damaged):
        now = await store.service_time()
    catalogues, counts, unread = backup.catalogues(kinds), Counter[str](), {}
    versions: dict[str, int] = {}
    lines.write(msgspec.json.encode(Header(FORMAT)) + b"\n")
    with _progress() as progress:
        task = progress.add_task("Backing up", total=None)
        with suppress(Damaged):
            progress.update(task, total=sum([await store.count(name) for name in catalogues]))
        async for keys in backup.keys_to_read(store, kinds, catalogues):
            records, reasons = await backup.export_records(store, kinds, keys, now, versions)
            lines.write(msgspec.json.Encoder().encode_lines(records))
            counts.update(saved.prefix for saved in records)
            unread.update(reasons)
            progress.advance(task, len(keys))
    return counts, unread


def _list_others(heading: str, counts: Counter[str]) -> None:
    """Prints the counts of all kinds but rooms, on standard error."""
    if others := [
        f"{NAMES.get(kind, kind)} {count}" for kind, count in sorted(counts.items()) if kind != ROOM
    ]:
        typer.echo(f"{heading}: {', '.join(others)}", err=True)


def count_records(path: Path) -> int:
    """Reads the whole file, so that a damaged one is refused before anything is restored."""
    return sum(1 for _ in _records_in(path))


async def restore(store: Store, path: Path, count: int) -> None:
    kinds, now = kinds_of_record(), await backup.start_service_time(store)
    added, kept = Counter[str](), Counter[str]()
    with _progress() as progress:
        task = progress.add_task("Restoring", total=count)
        # No effect may be stored before its receiver, since a running server would deliver it.
        for _, records in groupby(_records_in(path), lambda saved: saved.prefix == OUTBOX):
            while page := list(islice(records, backup.PAGE)):
                for prefix, is_new in await backup.restore_records(store, kinds, page, now):
                    (added if is_new else kept)[prefix] += 1
                progress.advance(task, len(page))
    for old, new in (await (await feature_on(store, Members)).directory.repair()).items():
        typer.echo(f"Two members had the username {old}, so one is now {new}.", err=True)
    _list_others("Other records added", added)
    typer.echo(f"Rooms added to {store.place}: {added[ROOM]}. Already there: {kept[ROOM]}.")


def _records_in(path: Path, advice: str = "") -> Iterator[SavedRecord]:
    kinds, decode = kinds_of_record(), msgspec.json.decode
    try:
        with gzip.open(path) as lines:
            if (version := decode(lines.readline(100), type=Header).parlour_backup) > FORMAT:
                fail(f"{path} was written by a newer Parlour. Upgrade to open it.")
            for line in lines:
                old = version == 1 and decode(line, type=Format1Line).records()
                for saved in old or [decode(line, type=SavedRecord)]:
                    backup.write_for(saved, kinds, saved.now)  # Raises if it can't be read.
                    yield saved
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.MsgspecError) as error:
        fail(f"{path} is not a whole backup of Parlour ({error}).{advice}")
    except OSError as error:
        fail(f"Can't read {path}: {error.strerror}.{advice}")
    except Refusal as refusal:
        fail(f"{path}: {refusal.message}")
