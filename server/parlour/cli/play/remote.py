"""Making or joining a room through `parlour.client`, and following its rematches."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec
from rich.console import Console

from parlour.cli.play.arguments import Wanted
from parlour.cli.play.keyboard import typed_lines
from parlour.cli.play.live_game import LiveGame, News
from parlour.cli.play.next_command import next_command
from parlour.cli.play.screen import open_console
from parlour.client import Client, Refused, Room, connect
from parlour.formats.text import label

Entrance = Callable[[Client, Console], Awaitable[Room]]


async def join_room(room_id: str, watch: bool, client: Client, console: Console) -> Room:
    try:
        return await (client.watch if watch else client.join)(room_id)
    except Refused as refusal:
        if refusal.code not in ("room_full", "not_playing"):
            raise
        console.print("There is no free seat.")
        return await client.watch(room_id)


async def make_room(wanted: Wanted, client: Client, _: Console) -> Room:
    flags, (fewest, most) = wanted.flags, wanted.game.seats
    room = await client.create(
        wanted.game.id,
        options=wanted.options,
        seats=wanted.seats or min(max(fewest, 2), most),
        seat="random" if flags.random_seat else flags.seat,
        clock=flags.clock,
        record=msgspec.to_builtins(wanted.record),
        # A server of version 1.0 knows no challenges or ratings, so only what is asked is sent.
        listed=flags.listed or None,
        opponent=flags.challenge,
        rated=flags.rated or None,
    )
    if flags.computer:
        for _seat in range(room.state.seats.count(None)):
            await room.add_bot(flags.computer)
    return room


@contextmanager
def _news_from(client: Client) -> Iterator[News]:
    """It is collected from the start, since a room's chat and presence come as it is entered."""
    news, log = News(), logging.getLogger("parlour.client")

    class Notices(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            news.put_nowait(record.getMessage())

    client.on_message = news.put_nowait
    log.addHandler(notices := Notices(logging.WARNING))
    try:
        yield news
    finally:
        log.removeHandler(notices)


async def play_there(server: str, name: str, token: str, entrance: Entrance, data: Path) -> None:
    """Raises Refused, and ConnectionError for an unreachable server."""
    console = open_console()
    async with connect(server, name, token=token) as client:
        with _news_from(client) as news:
            room, lines = await entrance(client, console), typed_lines()
            try:
                while rematch := await LiveGame(client, room, console, lines).run(news):
                    await room.leave()
                    room = rematch
                    console.print()
            finally:
                mine = [room.state.seats[at] for at in room.seats]
                if room.state.status != "over" and any(seat and not seat.out for seat in mine):
                    back = next_command(data, "play", "--join", label(room.link, 500), name)
                    console.print(f"\nTo return to your seat: {back}", soft_wrap=True)
