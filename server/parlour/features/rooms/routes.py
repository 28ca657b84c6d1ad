"""A room's state and saved game, and any saved game's replay."""

import asyncio
from collections.abc import Iterator
from typing import Annotated
from weakref import WeakValueDictionary

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.rooms.live import LiveRooms, existing
from parlour.features.rooms.log import keeps_secrets, saved_game_of
from parlour.features.rooms.messages import Replay, StateFrame, Step
from parlour.features.rooms.replaying import replaying
from parlour.features.rooms.views import replay_of, state_frame
from parlour.formats.saved_game import MAX_MOVES, SavedGame
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.workers import Workers
from parlour.web.http import BAD_UPLOAD, address_of, json_response, read_query, read_upload, spend
from parlour.web.limits import HEAVY_WORK
from parlour.web.openapi import Route

STEPS_WITH_VIEWS = 200
MAX_STEPS_SIZE = 4 * 1024 * 1024
MAX_SAVED_GAME = 1024 * 1024
SMALL_SAVED_GAME = 2048
"""A larger one is decoded in the worker, since it may take 20 times its size while it waits."""
REPLAYS_AT_ONCE = 4
"""Of rooms, for one address. The rest wait before they load a log."""
NO_ROOM = {404: "There is no such room."}


class ReplayQuery(Struct, frozen=True):
    start: Annotated[int, Meta(ge=0, le=MAX_MOVES)] = 0
    count: Annotated[int, Meta(ge=0)] = MAX_MOVES + 1
    views: bool = True
    seat: int | None = None
    legal: bool = False


class RoomRoutes:
    def __init__(self, rooms: LiveRooms, workers: Workers) -> None:
        self._rooms, self._workers = rooms, workers
        self._places: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def all(self) -> list[Route]:
        return [
            Route(
                "GET",
                "/api/rooms/{room}",
                self._state,
                "getRoom",
                "The state that a spectator gets",
                StateFrame,
                errors=NO_ROOM,
            ),
            Route(
                "GET",
                "/api/rooms/{room}/record",
                self._saved_game,
                "getRecord",
                "A room's game so far, without its secrets while it runs",
                SavedGame,
                errors=NO_ROOM,
            ),
            Route(
                "GET",
                "/api/rooms/{room}/replay",
                self._replay_room,
                "replayRoom",
                "Consecutive positions of a room's game",
                Replay,
                query=ReplayQuery,
                errors={403: "A seat's view was asked for while it is secret.", **NO_ROOM},
            ),
            Route(
                "POST",
                "/api/replay",
                self._replay_upload,
                "replayRecord",
                "Consecutive positions of a saved game",
                Replay,
                query=ReplayQuery,
                body=SavedGame,
                example={
                    "format": 1,
                    "game": "kalah",
                    "options": {},
                    "moves": [{"seat": 0, "move": "3"}],
                },
                errors=BAD_UPLOAD,
            ),
        ]

    async def _state(self, request: Request) -> Response:
        live = self._rooms.get(request.path_params["room"])
        room = existing(await live.refresh())
        return json_response(state_frame(live.id, live.version, room, None))

    async def _saved_game(self, request: Request) -> Response:
        spend(request, HEAVY_WORK)
        room, moves = await self._rooms.history(request.path_params["room"])
        return json_response(saved_game_of(room, moves, withheld=keeps_secrets(room)))

    async def _replay_room(self, request: Request) -> Response:
        spend(request, HEAVY_WORK)
        query = read_query(request, ReplayQuery)
        async with self._places.setdefault(address_of(request), asyncio.Semaphore(REPLAYS_AT_ONCE)):
            return await self._replay_log(request.path_params["room"], query)

    async def _replay_log(self, room_id: str, query: ReplayQuery) -> Response:
        room, moves = await self._rooms.history(room_id)
        guarded = keeps_secrets(room)
        if guarded and query.seat is not None:
            raise Refusal("not_allowed", "A seat's view can be replayed once the game is over.")
        if guarded and room.status == "waiting":
            query = msgspec.structs.replace(query, views=False)
        return await self._replay(saved_game_of(room, moves), query, guarded)

    async def _replay_upload(self, request: Request) -> Response:
        query = read_query(request, ReplayQuery)
        body = await read_upload(request, MAX_SAVED_GAME, HEAVY_WORK)
        if len(body) > SMALL_SAVED_GAME:
            return json_response(await self._workers.rules.run(_steps_of_upload, body, query))
        return await self._replay(_decoded(body), query, guarded=False)

    async def _replay(self, saved: SavedGame, query: ReplayQuery, guarded: bool) -> Response:
        plies = len(saved.moves)
        steps = await replaying(self._workers, saved.game, plies, _steps, saved, query, guarded)
        return json_response(steps)


def _decoded(body: bytes) -> SavedGame:
    try:
        return msgspec.json.decode(body, type=SavedGame)
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise TechnicalRefusal("bad_record", f"That is not a saved game: {error}") from None


def _steps_of_upload(body: bytes, query: ReplayQuery) -> bytes:
    return _steps(_decoded(body), query, guarded=False)


def _steps(saved: SavedGame, query: ReplayQuery, guarded: bool) -> bytes:
    count = min(query.count, STEPS_WITH_VIEWS if query.views else MAX_MOVES + 1)
    plies = range(query.start, query.start + count)
    replay = replay_of(
        saved, plies, views=query.views, viewer=query.seat, guarded=guarded, legal=query.legal
    )
    return msgspec.json.encode(msgspec.structs.replace(replay, steps=[*_fitting(replay.steps)]))


def _fitting(steps: list[Step]) -> Iterator[msgspec.Raw]:
    """The first is given whatever its size, so that a reader always gets further."""
    size = 0
    for number, step in enumerate(steps):
        encoded = msgspec.json.encode(step)
        size += len(encoded) + 1
        if number and size > MAX_STEPS_SIZE:
            return
        yield msgspec.Raw(encoded)
