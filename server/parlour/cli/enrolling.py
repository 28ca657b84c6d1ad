"""What the `parlour members` commands do, and how they print it."""

from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
import typer

from parlour.cli import store_commands
from parlour.cli.options import fail
from parlour.features.organisers.enrolling import Enrolling
from parlour.features.organisers.feature import MAX_ROSTER, Organisers
from parlour.features.organisers.messages import Card
from parlour.features.organisers.roster import BadRows
from parlour.formats.roster import RosterRow, read_roster
from parlour.refusal import Refusal
from parlour.store.store import Store

T = TypeVar("T")
NAMED = 20


def run(
    redis: str | None,
    data: Path | None,
    work: Callable[[Enrolling], Awaitable[T]],
    *,
    create: bool = False,
    is_repeatable: bool = True,
) -> T:
    async def with_features(store: Store) -> T:
        organisers = await store_commands.feature_on(store, Organisers)
        try:
            return await work(organisers.enrolling)
        except BadRows as bad:
            for row, problem in bad.problems.items():
                typer.echo(f"Row {row}: {problem.message}", err=True)
            raise bad.refusal from None

    return store_commands.run(
        redis, data, with_features, create=create, is_repeatable=is_repeatable
    )


def rows_in(file: Path) -> list[RosterRow]:
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_ROSTER + 1)
        if len(data) > MAX_ROSTER:
            fail(f"A roster may be at most {MAX_ROSTER // 2**20} MiB.")
        roster = read_roster(data)
    except OSError as error:
        fail(f"Can't read {file}: {error.strerror}.")
    except Refusal as refusal:
        fail(f"Can't read {file}. {refusal.message}")
    for one in roster.notes:
        typer.echo(f"Row {one.row}: {one.note}", err=True)
    return roster.people


def _link(card: Card, url: str) -> str:
    return f"{url.rstrip('/')}/sign-in#{card.code}"


def print_card(card: Card, url: str, as_json: bool) -> None:
    if as_json:
        return typer.echo(msgspec.json.encode(card))
    typer.echo(f"This link signs {card.username} in. It works once, within 14 days.", err=True)
    return typer.echo(_link(card, url))


def print_roster(cards: Sequence[Card], url: str, as_json: bool) -> None:
    if alike := [card for card in cards if card.by_name]:
        for card in alike[:NAMED]:
            typer.echo(f"{card.name} is taken to be the member {card.username}.", err=True)
        if len(alike) > NAMED:
            typer.echo(f"So are {len(alike) - NAMED} more. --json marks each `by_name`.", err=True)
        typer.echo("If they are other people, import just their rows with --namesakes.", err=True)
    if as_json:
        return typer.echo(msgspec.json.encode(cards))
    for card in cards:
        typer.echo(f"{card.name}\t{card.username}\t{_link(card, url) if card.code else ''}")
    new = sum(card.new for card in cards)
    return typer.echo(
        f"New members: {new}. Members already: {len(cards) - new}. "
        "Each link works once, within 14 days.",
        err=True,
    )
