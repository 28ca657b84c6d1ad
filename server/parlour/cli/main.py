"""The `parlour` command. Each subcommand imports what it needs only when it runs."""

from typing import Annotated

import typer

from parlour.cli import admin
from parlour.cli.analyse import analyse
from parlour.cli.members import members
from parlour.cli.play import command as play
from parlour.cli.serve import serve
from parlour.cli.sign_in import sign_in, sign_out

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve)
app.command(context_settings=play.SETTINGS, epilog=play.EPILOG)(play.play)
app.command()(sign_in)
app.command()(sign_out)
app.command()(analyse)
app.add_typer(admin.rooms, name="rooms")
app.add_typer(members, name="members")
app.command()(admin.backup)
app.command()(admin.restore)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"parlour {version('parlour')}")
        raise typer.Exit


@app.callback()
def parlour(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print it and exit."
        ),
    ] = False,
) -> None:
    """A self-hosted real-time server for board games."""


def main() -> None:
    app()
