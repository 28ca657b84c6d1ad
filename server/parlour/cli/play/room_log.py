"""A room's moves so far, which are had by HTTP and not on the socket."""

from http.client import HTTPException
from urllib.request import Request, urlopen

import msgspec

from parlour.cli.play.server_text import printable
from parlour.client import Client, Refused, Room
from parlour.client.messages import Last

MAX_BYTES = 8 * 1024 * 1024
PATIENCE = 15


class _Step(msgspec.Struct):
    last: Last | None


class _Replay(msgspec.Struct):
    steps: list[_Step]


def fetch_moves(client: Client, room: Room) -> list[Last]:
    """As a spectator is told them. It blocks. Raises Refused."""
    request = Request(f"{client.server}/api/rooms/{room.id}/replay?views=false")
    if client.username:
        request.add_unredirected_header("Authorization", f"Bearer {client.token}")
    try:
        with urlopen(request, timeout=PATIENCE) as answer:
            replay = msgspec.convert(
                printable(msgspec.json.decode(answer.read(MAX_BYTES))), _Replay
            )
    except (OSError, HTTPException, msgspec.MsgspecError, ValueError) as error:
        raise Refused("unavailable", f"Cannot fetch the log: {error}") from None
    return [step.last for step in replay.steps if step.last]
