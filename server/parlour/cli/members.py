"""The `parlour members` commands. They work beside a running server."""

from pathlib import Path
from typing import Annotated

import typer

from parlour.cli.options import DataFolder, RedisUrl, fail

members = typer.Typer(no_args_is_help=True, help="Add members, and print their sign-in links.")
LOCAL = "http://127.0.0.1:5000/"
Username = Annotated[str, typer.Argument(metavar="USERNAME")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, with the code and no link.")]
SiteUrl = Annotated[
    str, typer.Option("--url", envvar="PARLOUR_URL", help="The site's address, for the links.")
]


@members.command()
def add(
    username: Username,
    name: Annotated[str, typer.Option(help="The name to show.", show_default="the username")] = "",
    organiser: Annotated[bool, typer.Option("--organiser", help="They run the site.")] = False,
    bot: Annotated[bool, typer.Option("--bot", help="A program plays under this name.")] = False,
    as_json: AsJson = False,
    url: SiteUrl = LOCAL,
    redis: RedisUrl = None,
    data: DataFolder = None,
) -> None:
    """Make a member."""
    from parlour.cli import enrolling

    if organiser and bot:
        fail("Give either --organiser or --bot, not both.")
    card = enrolling.run(
        redis,
        data,
        lambda site: site.add(
            None, username, name, "organiser" if organiser else "bot" if bot else "member"
        ),
        create=True,
    )
    enrolling.print_card(card, url, as_json)


@members.command("import")
def import_roster(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, with a row for each person.")],
    namesakes: Annotated[
        bool, typer.Option("--namesakes", help="Names that earlier rosters had are other people.")
    ] = False,
    as_json: AsJson = False,
    url: SiteUrl = LOCAL,
    redis: RedisUrl = None,
    data: DataFolder = None,
) -> None:
    """Make a member of everyone in a roster. Without --namesakes, nobody is added twice."""
    from parlour.cli import enrolling

    rows = enrolling.rows_in(file)
    made = enrolling.run(
        redis,
        data,
        lambda site: site.import_roster(None, rows, namesakes),
        create=True,
        is_repeatable=not namesakes,
    )
    enrolling.print_roster(made, url, as_json)


@members.command()
def link(
    username: Username,
    as_json: AsJson = False,
    url: SiteUrl = LOCAL,
    redis: RedisUrl = None,
    data: DataFolder = None,
) -> None:
    """Print a new link for a member who is locked out."""
    from parlour.cli import enrolling

    card = enrolling.run(redis, data, lambda site: site.new_link(None, username))
    enrolling.print_card(card, url, as_json)
