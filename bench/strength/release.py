"""The engines of the last release, which run in a process of their own."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec


class Release:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process

    def ask(self, function: str, *arguments: Any) -> Any:
        """Calls one of `in_release.py`."""
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(msgspec.json.encode([function, *arguments]) + b"\n")
        self._process.stdin.flush()
        return msgspec.json.decode(self._process.stdout.readline())


@contextmanager
def released(venv: Path) -> Iterator[Release]:
    command: list[str | Path] = [
        venv / "bin" / "python",
        "-I",
        Path(__file__).with_name("in_release.py"),
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Release(process)
