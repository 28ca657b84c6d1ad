"""The command line of `parlour play`. The rest is imported late, to keep other commands lean."""

from typing import Annotated

import typer

from parlour.cli.options import DataFolder

# A game's own flags and negative numbers come through as words.
SETTINGS = {"ignore_unknown_options": True}
# These come through as words too, since a plug-in's option of the same name comes first.
EPILOG = """\b
More options:
  --computer LEVEL      Play the computer, from 1 (gentle) to 5 (its best).
  --seat N              Your seat, from 1, or random.
  --open FILE           Open a record. A name like g.json needs no --open.
  --server ADDRESS      Make a room there, and print its link. With it:
  --clock 5+3           Minutes and seconds a move, or days a move, as 3d.
  --challenge USERNAME  Keep the other seat for that member.
  --listed, --rated     Show the room in the lobby; play for ratings.
"""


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
    """Play in this terminal: at one keyboard, against the computer or in a live room."""
    from parlour.cli.play.start import start

    start(words or [], seats=seats, new=new, link=join, watch=watch, data=data)
