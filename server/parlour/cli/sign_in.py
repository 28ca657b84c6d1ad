"""The command lines of `parlour sign-in` and `sign-out`. The rest is imported late."""

from typing import Annotated

import typer

from parlour.cli.options import DataFolder, data_folder


def sign_in(
    address: Annotated[
        str | None,
        typer.Argument(help="The server, or the link on your card. Without it, list the sign-ins."),
    ] = None,
    username: Annotated[str | None, typer.Argument(help="Asked for, if left out.")] = None,
    code: Annotated[
        bool, typer.Option("--code", help="Ask for the code on your card, and no password.")
    ] = False,
    data: DataFolder = None,
) -> None:
    """Sign in to a server, so that `parlour play` plays there as a member."""
    from parlour.cli.play import signing_in

    signing_in.enter(data_folder(data), address, username, by_code=code)


def sign_out(
    address: Annotated[
        str | None, typer.Argument(help="The server, if you are signed in to several.")
    ] = None,
    data: DataFolder = None,
) -> None:
    """End this terminal's sign-in, on the server too."""
    from parlour.cli.play import signing_in

    signing_in.leave(data_folder(data), address)
