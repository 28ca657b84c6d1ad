"""The command line of `parlour play`. The rest is imported late, to keep other commands lean."""

from typing import Annotated

import typer

from parlour.cli.options import DataFolder

# A game's own flags and negative numbers come through as words.
SETTINGS = {"ignore_unknown_options": True}


def play(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GAME ...",
            help="A game, then its options and the players' names: reversi Ada Bo, "
            "magic-square 4 1, kalah --stones 6. Give nothing to list the games.",
            show_default=False,
        ),
    ] = None,
    seats: Annotated[int | None, typer.Option(help="The number of players.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Leave saved games aside.")] = False,
    join: Annotated[
        str | None,
        typer.Option(metavar="LINK", help="Play in a live room. Give a name, and no game."),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="With --join, take no seat.")] = False,
    data: DataFolder = None,
) -> None:
    """Play in this terminal: with no server, or in a live room."""
    from parlour.cli.play.start import start

    start(words or [], seats=seats, new=new, link=join, watch=watch, data=data)
