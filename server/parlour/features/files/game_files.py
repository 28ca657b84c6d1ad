"""Game files, read in a worker and answered a few games at a time.

A full upload holds over 100,000 games, which come to some 200 MB of JSON. Streaming them keeps
that out of memory, and lets other people's files take turns with it.
"""

import pickle
from collections import deque
from collections.abc import AsyncIterator

import msgspec
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from parlour.features.files.forms import games_in_form
from parlour.formats.game_files import Skipped, find_games, read_games
from parlour.phrase import phrase
from parlour.runtime.workers import Pool
from parlour.web.errors import refusal_for
from parlour.web.http import read_upload

BATCH = 100
NOTES_WITH_KEYS = 200
"""The page shows no more, and a key with its parameters makes a note several times as large."""


async def read_game_files(pool: Pool, request: Request) -> Response:
    body = await read_upload(request)
    batches = await pool.run(_split_into_batches, body, request.headers.get("Content-Type", ""))
    headers = {"Cache-Control": "no-store"}
    return StreamingResponse(_answer(pool, request, batches), 200, headers, "application/json")


async def _answer(pool: Pool, request: Request, batches: deque[bytes]) -> AsyncIterator[bytes]:
    skipped: list[Skipped] = []
    first, comma = 0, b""
    yield b'{"records":['
    while batches:
        if await request.is_disconnected():
            return
        try:
            found, passed_over = await pool.run(_read, batches.popleft(), first)
        except Exception as error:  # The status has been sent, so the answer has to tell.
            note = phrase(
                "Game {number} and the rest were not read. {why}",
                number=first + 1,
                why=refusal_for(error).phrase,
            )
            skipped.append(Skipped(first, *msgspec.structs.astuple(note)))
            break
        if len(skipped) >= NOTES_WITH_KEYS:
            passed_over = [Skipped(note.index, note.message) for note in passed_over]
        skipped += passed_over
        first += BATCH
        if found:
            yield comma + found
            comma = b","
    yield b'],"skipped":' + msgspec.json.encode(skipped) + b"}"


def _split_into_batches(body: bytes, content_type: str) -> deque[bytes]:
    """The batches stay pickled, so that the event loop never unpacks a game."""
    is_form = content_type.lower().startswith("multipart/form-data")
    games = games_in_form(body, content_type) if is_form else find_games([body])
    return deque(pickle.dumps(games[at : at + BATCH]) for at in range(0, len(games), BATCH))


def _read(batch: bytes, first: int) -> tuple[bytes, list[Skipped]]:
    """The records come as JSON, without the brackets of their list."""
    reading = read_games(pickle.loads(batch), first)
    return msgspec.json.encode(reading.records)[1:-1], reading.skipped
