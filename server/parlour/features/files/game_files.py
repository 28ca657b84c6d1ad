"""Game files, read in a worker and answered a few games at a time.

A full upload holds over 100,000 games, which come to some 200 MB of JSON. Streaming them keeps
that out of memory, and lets other people's files take turns with it.
"""

import pickle
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from python_multipart.multipart import MultipartParser, parse_options_header
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from parlour.formats.game_files import Skipped, find_games, read_games
from parlour.refusal import Refusal
from parlour.runtime.workers import Pool
from parlour.web.errors import refusal_for
from parlour.web.http import read_upload

BATCH = 100
MAX_FILES = 100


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
            why = refusal_for(error).message
            skipped.append(Skipped(first, f"Game {first + 1} and the rest were not read. {why}"))
            break
        skipped += passed_over
        first += BATCH
        if found:
            yield comma + found
            comma = b","
    yield b'],"skipped":' + msgspec.json.encode(skipped) + b"}"


def _split_into_batches(body: bytes, content_type: str) -> deque[bytes]:
    """The batches stay pickled, so that the event loop never unpacks a game."""
    is_form = content_type.lower().startswith("multipart/form-data")
    games = find_games(_files_of(body, content_type) if is_form else [body])
    return deque(pickle.dumps(games[at : at + BATCH]) for at in range(0, len(games), BATCH))


def _files_of(body: bytes, content_type: str) -> list[bytes]:
    """The content of each part, whether it was sent as a file or as a plain field."""
    parts: list[bytearray] = []
    ended: list[bool] = []

    def begin_part() -> None:
        if len(parts) == MAX_FILES:
            raise Refusal("limit_reached", f"Up to {MAX_FILES} files can be read at once.")
        parts.append(bytearray())

    with suppress(ValueError):  # All of the parser's errors are of this type.
        if boundary := parse_options_header(content_type)[1].get(b"boundary"):
            MultipartParser(
                boundary,
                {
                    "on_part_begin": begin_part,
                    "on_part_data": lambda data, start, end: parts[-1].extend(data[start:end]),
                    "on_end": lambda: ended.append(True),
                },
            ).write(body)
    if not ended:
        raise Refusal("bad_message", "The body is not well-formed multipart/form-data.")
    return [bytes(part) for part in parts]


def _read(batch: bytes, first: int) -> tuple[bytes, list[Skipped]]:
    """The records come as JSON, without the brackets of their list."""
    reading = read_games(pickle.loads(batch), first)
    return msgspec.json.encode(reading.records)[1:-1], reading.skipped
