"""Unfinished games, kept between runs as records."""

import os
import re
from collections.abc import Callable
from itertools import count
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from parlour.formats.saved_game import SavedGame
from parlour.formats.saved_json import read_record
from parlour.refusal import Refusal

MAX_BYTES = 8 * 1024 * 1024


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash the file is the old one or the new one. Only its owner may read it."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


class Save:
    """One file, which no other terminal can take while this one holds it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_name(f".{path.name}.lock"))

    def take(self) -> bool:
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            return False
        return True

    def release(self) -> None:
        self._lock.release()

    def read(self, game_id: str) -> SavedGame:
        with self.path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal("bad_record", "It is larger than 8 MiB.")
        record = read_record(data)
        if record.game != game_id:
            raise Refusal("bad_record", f"It holds a game of {record.game}.")
        return record

    def write(self, record: SavedGame) -> None:
        write_atomically(self.path, msgspec.json.encode(record) + b"\n")

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)


def find_save(
    folder: Path, game_id: str, suits: Callable[[SavedGame], bool], report: Callable[[str], None]
) -> tuple[Save, SavedGame | None]:
    """The newest saved game that suits, or else a free file. Every other file is left alone."""
    folder.mkdir(parents=True, exist_ok=True)
    ours = re.compile(rf"{re.escape(game_id)}(\.[0-9]+)?\.json")
    paths = [path for path in folder.iterdir() if ours.fullmatch(path.name)]
    for path in sorted(paths, key=lambda path: path.lstat().st_mtime_ns, reverse=True):
        if not (save := Save(path)).take():
            report(f"The saved game {path} is open in another terminal.")
            continue
        try:
            record = save.read(game_id)
        except (Refusal, OSError) as error:
            why = error.message if isinstance(error, Refusal) else f"{error.strerror}."
            report(f"The saved game {path} cannot be read, and is left alone. {why}")
        else:
            if not record.result and suits(record):
                return save, record
        save.release()

    names = (f"{game_id}.json" if n == 1 else f"{game_id}.{n}.json" for n in count(1))
    saves = (Save(folder / name) for name in names)
    return next(save for save in saves if not os.path.lexists(save.path) and save.take()), None
