"""A command that the player is told to type next."""

import os
import shlex
from pathlib import Path

from parlour.cli.options import data_folder


def next_command(data: Path, *words: str) -> str:
    """It names the data folder where it has to, since saves, seats and sign-ins are found there."""
    inherited = os.environ.get("PARLOUR_DATA")
    usual = data_folder(Path(inherited) if inherited else None)
    folder = [] if data == usual else ["--data", str(data)]
    return shlex.join(["parlour", *filter(None, words), *folder])
