"""A room's state and record, and any record's replay."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.features.rooms.log import keeps_secrets, saved_game_of
from parlour.features.rooms.views import replay_of
from parlour.formats.saved_game import MAX_MOVES, SavedGame
from parlour.refusal import Refusal
from parlour.web.http import json_response, read_upload, site_of, spend
from parlour.web.limits import HEAVY_WORK

STEPS_WITH_VIEWS = 200
MAX_RECORD = 1024 * 1024


class ReplayQuery(Struct, frozen=True):
    start: Annotated[int, Meta(ge=0, le=MAX_MOVES)] = 0
    count: Annotated[int, Meta(ge=0)] = MAX_MOVES + 1
    views: bool = True
    seat: int | None = None


async def room_state(request: Request) -> Response:
    with site_of(request).node.table(request.path_params["room"]) as table:
        await table.refresh()
        return json_response(table.spectators_state())


async def room_record(request: Request) -> Response:
    spend(request, HEAVY_WORK)
    with site_of(request).node.table(request.path_params["room"]) as table:
        room, moves = await table.history()
    return json_response(saved_game_of(room, moves, withheld=keeps_secrets(room)))


async def room_replay(request: Request) -> Response:
    spend(request, HEAVY_WORK)
    query = _query(request)
    with site_of(request).node.table(request.path_params["room"]) as table:
        room, moves = await table.history()
    guarded = keeps_secrets(room)
    if guarded and query.seat is not None:
        raise Refusal("not_allowed", "A seat's view can be replayed once the game is over.")
    if guarded and room.status == "waiting":
        query = msgspec.structs.replace(query, views=False)
    return await _replay(request, saved_game_of(room, moves), query, guarded)


async def record_replay(request: Request) -> Response:
    query = _query(request)
    try:
        record = msgspec.json.decode(
            await read_upload(request, MAX_RECORD, HEAVY_WORK), type=SavedGame
        )
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Refusal("bad_record", f"That is not a saved game: {error}") from None
    return await _replay(request, record, query, guarded=False)


def _query(request: Request) -> ReplayQuery:
    try:
        return msgspec.convert(dict(request.query_params), ReplayQuery, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal("bad_message", f"Bad query: {error}") from None


async def _replay(
    request: Request, record: SavedGame, query: ReplayQuery, guarded: bool
) -> Response:
    replaying = site_of(request).node.replaying
    plies = len(record.moves)
    return json_response(await replaying(record.game, plies, _steps, record, query, guarded))


def _steps(record: SavedGame, query: ReplayQuery, guarded: bool) -> bytes:
    count = min(query.count, STEPS_WITH_VIEWS if query.views else MAX_MOVES + 1)
    plies = range(query.start, query.start + count)
    replay = replay_of(record, plies, views=query.views, viewer=query.seat, guarded=guarded)
    return msgspec.json.encode(replay)


ROUTES = [
    Route("/api/rooms/{room}", room_state),
    Route("/api/rooms/{room}/record", room_record),
    Route("/api/rooms/{room}/replay", room_replay),
    Route("/api/replay", record_replay, methods=["POST"]),
]
