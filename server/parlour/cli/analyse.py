"""The `parlour analyse` command."""

from pathlib import Path
from typing import Annotated

import typer


def analyse(
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE",
            help="Games or positions, in any format that the page opens. - is standard input.",
        ),
    ],
    seconds: Annotated[float, typer.Option(metavar="S", help="Of CPU time for each game.")] = 10,
    as_json: Annotated[bool, typer.Option("--json", help="A JSON object for each game.")] = False,
) -> None:
    """Find the best move in each game's last position: Kalah, Oware or Reversi."""
    from parlour.cli.analysing import analyse_file

    analyse_file(file, seconds, as_json)
