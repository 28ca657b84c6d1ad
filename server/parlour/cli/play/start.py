"""From a command line to a game, and from a failure to one line and an exit status."""

import asyncio
import sys
from contextlib import suppress
from pathlib import Path

import typer

from parlour.cli.options import data_folder, fail
from parlour.cli.play.arguments import Wanted, WrongArguments, read_arguments
from parlour.cli.play.local import play_here
from parlour.cli.play.remote import play_there
from parlour.cli.play.saves import token_for
from parlour.client import Refused, split_link
from parlour.formats.text import label
from parlour.games.registry import LEFT_OUT
from parlour.refusal import Refusal
from parlour.user_text import MAX_NAME


def start(
    words: list[str],
    *,
    seats: int | None,
    new: bool,
    link: str | None,
    watch: bool,
    data: Path | None,
) -> None:
    for problem in LEFT_OUT:
        typer.echo(problem, err=True)
    folder = data_folder(data)
    try:
        if link is not None:
            if seats is not None or new or len(words) > 1 or "".join(words).startswith("-"):
                raise WrongArguments("With --join, give only your name.")
            _join(link, "".join(words), folder, watch=watch)
        elif watch:
            raise WrongArguments("--watch goes with --join.")
        else:
            _play(read_arguments(words, seats), folder, new=new)
    except WrongArguments as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    except (Refused, ConnectionError) as error:
        fail(label(str(error), 500))
    except OSError as error:
        fail(f"Cannot keep games in {folder}: {error.strerror}. Name another folder with --data.")


def _join(link: str, name: str, folder: Path, *, watch: bool) -> None:
    try:
        server, room = split_link(link)
    except ValueError as error:
        raise WrongArguments(str(error)) from None
    name = label(name, MAX_NAME)
    token = token_for(folder / "identities", server, name)
    try:
        asyncio.run(play_there(server, room, name, token, watch=watch))
    except KeyboardInterrupt:
        typer.echo()


def _play(wanted: Wanted, folder: Path, *, new: bool) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):  # It lets lines be edited. Windows has none, and needs none.
            import readline  # noqa: F401
    try:
        kept = play_here(wanted, folder / "saves", new=new)
    except Refusal as refusal:
        raise WrongArguments(refusal.message, wanted.game) from None
    if not kept:
        raise typer.Exit(1)
