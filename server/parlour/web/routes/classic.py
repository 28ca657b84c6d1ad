"""The classic Mancala API: Kalah rooms in which one caller holds both seats."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from typing import Annotated, Any, Literal, get_args
from uuid import UUID, uuid4

import msgspec
from msgspec import Meta, Struct
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from parlour.features.rooms import play
from parlour.features.rooms.room import Room, Seat, own_seat
from parlour.features.rooms.seating import RoomPlan
from parlour.formats.saved_game import new_saved_game
from parlour.games.kalah import Kalah, State
from parlour.live.ids import new_seed
from parlour.refusal import Refusal
from parlour.web.http import error_response, json_response, read_upload, site_of, spend
from parlour.web.limits import MAX_FRAME, MESSAGES, NEW_ROOMS
from parlour.web.openapi import Operation
from parlour.web.site import refusal_for

ROOT = "/mancala/api/v1"

Player = Literal["PLAYER_1", "PLAYER_2"]
Place = Literal[
    "PLAYER_ONE_PIT_A",
    "PLAYER_ONE_PIT_B",
    "PLAYER_ONE_PIT_C",
    "PLAYER_ONE_PIT_D",
    "PLAYER_ONE_PIT_E",
    "PLAYER_ONE_PIT_F",
    "PLAYER_ONE_PIT_BIG",
    "PLAYER_TWO_PIT_U",
    "PLAYER_TWO_PIT_V",
    "PLAYER_TWO_PIT_W",
    "PLAYER_TWO_PIT_X",
    "PLAYER_TWO_PIT_Y",
    "PLAYER_TWO_PIT_Z",
    "PLAYER_TWO_PIT_BIG",
]
PLAYERS: tuple[Player, ...] = get_args(Player)
PLACES: tuple[Place, ...] = get_args(Place)
HALF = len(PLACES) // 2
NAME_OR_INDEX = {"anyOf": [{"enum": PLACES}, {"type": "integer", "minimum": 0, "maximum": 13}]}
INDEXES = {key: index for index, name in enumerate(PLACES) for key in (name, str(index))}


class ClassicPit(Struct, rename="camel"):
    pit_place: Place
    stones: int


class ClassicGame(Struct, rename="camel"):
    game_id: UUID
    pits: list[ClassicPit]
    player: Player
    player_winner: Player | None


class ClassicMove(Struct, rename="camel"):
    game_id: str
    selected_pit: Annotated[Any, Meta(extra_json_schema=NAME_OR_INDEX)] = msgspec.UNSET
    """Checked later, since any wrong value has its own message."""


class ClassicError(Struct, rename="camel"):
    error_message: str
    http_status: int


def _digest(purpose: str, game_id: UUID) -> str:
    """Spectators see a room's id and its players' ids, so neither may lead back to the game's."""
    return sha256(f"classic {purpose} {game_id}".encode()).hexdigest()[:32]


def room_id_of(game_id: UUID) -> str:
    return _digest("room", game_id)


def _side(game_id: UUID, seat: int) -> int:
    """Seat 0 always starts, so a random bit of the game's id says which player has it."""
    return seat ^ (game_id.int & 1)


def _unknown_game() -> Refusal:
    return Refusal("no_such_room", "There is no game with this gameId. It may be over or deleted.")


def _read_id(text: str) -> UUID:
    with suppress(ValueError):
        return UUID(text.strip())
    raise _unknown_game()


def _running(room: Room | None) -> Room:
    if room is None or room.status == "over":
        raise _unknown_game()
    return room


def _show(game_id: UUID, room: Room) -> Response:
    state: State = room.state
    shift = HALF * _side(game_id, 0)
    ring = state.ring[shift:] + state.ring[:shift]
    pits = [ClassicPit(place, stones) for place, stones in zip(PLACES, ring, strict=True)]
    winner = PLAYERS[_side(game_id, room.result.winners[0])] if room.result else None
    return json_response(ClassicGame(game_id, pits, PLAYERS[_side(game_id, state.turn)], winner))


def _sow(room: Room, game_id: UUID, selected: object, now: int) -> Room:
    index = INDEXES.get(str(selected).strip().upper()) if isinstance(selected, int | str) else None
    if index is None:
        raise Refusal("bad_message", "The selected index is not within the game range!")
    side, pit = divmod(index, HALF)
    at, seat = own_seat(room, _digest("player", game_id))
    if pit == HALF - 1:
        raise Refusal(
            "not_allowed", "Please use another Pit! The Big one is not allowed to be used"
        )
    if side != _side(game_id, at):
        raise Refusal("not_allowed", "Please choose your pits!")
    if not room.state.ring[at * HALF + pit]:
        raise Refusal("not_allowed", "The selected pit is empty. Please choose one with stones!")
    return play.move(room, seat.player, at, seat.seq, str(pit + 1), now)


Endpoint = Callable[[Request], Awaitable[Response]]


def _with_classic_errors(endpoint: Endpoint) -> Endpoint:
    @wraps(endpoint)
    async def answer(request: Request) -> Response:
        try:
            return await endpoint(request)
        except Exception as error:
            refusal = refusal_for(error)
            usual = error_response(refusal)
            status = usual.status_code
            response = json_response(ClassicError(refusal.message, status), status)
            if wait := usual.headers.get("Retry-After"):
                response.headers["Retry-After"] = wait
            return response

    return answer


@_with_classic_errors
async def create_game(request: Request) -> Response:
    spend(request, NEW_ROOMS)
    site, game_id = site_of(request), uuid4()
    options = {"stones": site.classic_stones, "capture": "nonempty", "tie": "finisher"}
    player = _digest("player", game_id)
    seats = tuple(Seat(player, f"Player {_side(game_id, seat) + 1}") for seat in (0, 1))
    plan = RoomPlan(new_saved_game(Kalah.id, options, None, new_seed()), seats, local=True)
    with site.node.table(room_id_of(game_id)) as table:
        await site.node.open_room(table.id, plan)
        return _show(game_id, _running(table.value))


@_with_classic_errors
async def update_game(request: Request) -> Response:
    body = await read_upload(request, MAX_FRAME, MESSAGES)
    try:
        move = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=ClassicMove)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        raise Refusal("bad_message", f"Send a gameId and a selectedPit as JSON: {error}") from None
    node, game_id = site_of(request).node, _read_id(move.game_id)
    after: Room

    def decide(room: Room | None) -> Room:
        # Kept here, since the table may hold a later move by the time this request goes on.
        nonlocal after
        after = _sow(_running(room), game_id, move.selected_pit, node.now())
        return after

    with node.table(room_id_of(game_id)) as table:
        await table.change(decide)
    return _show(game_id, after)


@_with_classic_errors
async def delete_game(request: Request) -> Response:
    spend(request, MESSAGES)
    game_id = _read_id(request.path_params["gameId"])

    def decide(room: Room | None) -> None:
        _running(room)

    with site_of(request).node.table(room_id_of(game_id)) as table:
        await table.change(decide)
    return Response(status_code=202)


ROUTES = [
    Route(f"{ROOT}/create-game", create_game),
    Route(f"{ROOT}/update-game", update_game, methods=["POST"]),
    Route(f"{ROOT}/delete-game/{{gameId}}", delete_game, methods=["DELETE"]),
]

NO_GAME = {404: "No running game has this gameId."}
OPERATIONS = [
    Operation(
        "createClassicGame",
        "GET",
        f"{ROOT}/create-game",
        "Start a game of the classic Mancala API",
        ClassicGame,
        error=ClassicError,
    ),
    Operation(
        "updateClassicGame",
        "POST",
        f"{ROOT}/update-game",
        "Sow a pit for the player to move",
        ClassicGame,
        body=ClassicMove,
        example={"gameId": "3f2b8c1e-7a54-4d09-9c36-5e8d1b0a6f42", "selectedPit": PLACES[0]},
        errors={
            400: "No pit is given, or none has that name or index.",
            403: "The pit is the opponent's, a big one or empty.",
            **NO_GAME,
        },
        error=ClassicError,
    ),
    Operation(
        "deleteClassicGame",
        "DELETE",
        f"{ROOT}/delete-game/{{gameId}}",
        "Delete a running game",
        None,
        status=202,
        errors=NO_GAME,
        error=ClassicError,
    ),
]
