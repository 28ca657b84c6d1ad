"""Finds the compiled engines, which tools/build_engines.py makes from SOURCES.

Their module is named after a digest of the source, so a stale one is never loaded.
"""

from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TypeVar

T = TypeVar("T")

FOLDER = Path(__file__).parent
SOURCES = (
    "bits.py",
    "arrays.py",
    "table.py",
    "search.py",
    "mancala/board.py",
    "mancala/kalah.py",
    "mancala/oware.py",
    "reversi/bitboard.py",
    "reversi/endgame.py",
    "reversi/engine.py",
)
"""In Cython's pure-Python mode. Each comes after those that it imports."""
PREFIX = "_compiled_"


def module_name() -> str:
    source = "".join((FOLDER / name).read_text("utf-8") for name in SOURCES)
    return PREFIX + sha256(source.encode()).hexdigest()[:12]


@cache
def compiled_module() -> ModuleType | None:
    try:
        return import_module(f"{__package__}.{module_name()}")
    except ImportError:
        return None


def is_compiled() -> bool:
    return compiled_module() is not None


def fastest(source: type[T]) -> type[T]:
    """The compiled twin of a class from SOURCES, or else the class itself."""
    return getattr(compiled_module(), source.__name__, source)


def weakness() -> str | None:
    """Why the computer is weaker than it could be, if it is."""
    if is_compiled():
        return None
    if any(FOLDER.glob(f"{PREFIX}*")):
        why = "were compiled from other source or for another system. Install Parlour again"
    else:
        why = "are not compiled. Install a C compiler and Python's headers, then Parlour again"
    return f"The computer is weaker at Kalah, Oware and Reversi, because its engines {why}."
