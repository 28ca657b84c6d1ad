"""From a command line to a game, and from a failure to one line and an exit status."""

import asyncio
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import typer

from parlour.cli.options import data_folder, fail
from parlour.cli.play.arguments import Wanted, WrongArguments, read_arguments
from parlour.cli.play.identities import Identities, site_of
from parlour.cli.play.local import play_here
from parlour.cli.play.next_command import next_command
from parlour.cli.play.record_files import UnreadableRecord
from parlour.cli.play.remote import Entrance, join_room, make_room, play_there
from parlour.client import Refused, split_link
from parlour.formats.text import label
from parlour.games.registry import PLUGIN_WARNINGS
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
    for problem in PLUGIN_WARNINGS:
        typer.echo(problem, err=True)
    folder = data_folder(data)
    try:
        if link is not None:
            if seats is not None or new or len(words) > 1 or "".join(words).startswith("-"):
                raise WrongArguments("With --join, give only your name.")
            _join(link, [label(word, MAX_NAME) for word in words], folder, watch=watch)
        elif watch:
            raise WrongArguments("--watch goes with --join.")
        elif server := (wanted := read_arguments(words, seats)).flags.server:
            _connect(server, wanted.names, folder, partial(make_room, wanted))
        else:
            _play(wanted, folder, new=new)
    except WrongArguments as error:
        typer.echo(error, err=True)
        raise typer.Exit(2) from None
    except (Refused, ConnectionError, UnreadableRecord) as error:
        fail(label(str(error), 500))
    except OSError as error:
        fail(f"Cannot keep games in {folder}: {error.strerror}. Name another folder with --data.")


def _join(link: str, names: list[str], folder: Path, *, watch: bool) -> None:
    try:
        server, room = split_link(link)
    except ValueError as error:
        raise WrongArguments(str(error)) from None
    _connect(server, names, folder, partial(join_room, room, watch))


def _connect(server: str, names: list[str], folder: Path, entrance: Entrance) -> None:
    """A name is always a guest's, so that it leads to the same seat before and after a sign-in."""
    identities, site, name = Identities(folder), site_of(server), "".join(names)
    member = identities.sign_ins().get(site)
    if member and names:
        typer.echo(f"You are a guest here. Leave the name out to play as @{member.username}.")
        member = None
    token = member.token if member else identities.guest_token(server, name)
    try:
        asyncio.run(play_there(server, name, token, entrance, folder))
    except KeyboardInterrupt:
        typer.echo()
    except Refused as refusal:
        if member and refusal.code == "signed_out":
            identities.forget(site)
        elif refusal.code != "members_only":
            raise
        fail(f"{label(refusal.message, 500)} To sign in: {next_command(folder, 'sign-in', site)}")


def _play(wanted: Wanted, folder: Path, *, new: bool) -> None:
    if sys.stdin.isatty():
        with suppress(ImportError):  # It lets lines be edited. Windows has none, and needs none.
            import readline  # noqa: F401
    try:
        kept = play_here(wanted, folder, new=new)
    except Refusal as refusal:
        raise WrongArguments(refusal.message, wanted.game) from None
    if not kept:
        raise typer.Exit(1)
