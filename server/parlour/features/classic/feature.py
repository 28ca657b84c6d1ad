from uuid import uuid4

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.classic import board
from parlour.features.classic.board import ClassicError, ClassicGame, ClassicMove, room_id_of
from parlour.features.rooms.feature import Rooms
from parlour.features.rooms.room import Room
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.ids import new_seed
from parlour.store.store import Damaged, Unavailable
from parlour.web.errors import refusal_for
from parlour.web.feature import Feature
from parlour.web.http import address_of, error_response, json_response, read_upload, spend
from parlour.web.limits import MAX_FRAME, MESSAGES
from parlour.web.openapi import Endpoint, Route

ROOT = "/mancala/api/v1"
NO_GAME = {404: "No running game has this gameId."}
AFTER_A_503 = "Wait until /healthz answers 200, and look with get-game before you repeat a move."


class ClassicSettings(Struct, frozen=True):
    stones: int = 6


class Classic(Feature):
    def __init__(self, rooms: Rooms, heartbeat: Heartbeat, settings: ClassicSettings) -> None:
        self._rooms, self._now, self._stones = rooms.live, heartbeat.now, settings.stones
        self._shares, self._problems = rooms.shares, heartbeat.store.problems
        self.routes = (
            Route(
                "GET",
                f"{ROOT}/create-game",
                self._with_classic_errors(self._create),
                "createClassicGame",
                "Start a game of the classic Mancala API",
                ClassicGame,
                error=ClassicError,
            ),
            Route(
                "POST",
                f"{ROOT}/update-game",
                self._with_classic_errors(self._update),
                "updateClassicGame",
                "Sow a pit for the player to move",
                ClassicGame,
                body=ClassicMove,
                example={
                    "gameId": "3f2b8c1e-7a54-4d09-9c36-5e8d1b0a6f42",
                    "selectedPit": board.PLACES[0],
                },
                errors={
                    400: "No pit is given, or none has that name or index.",
                    403: "The pit is the opponent's, a big one or empty.",
                    **NO_GAME,
                },
                error=ClassicError,
            ),
            Route(
                "GET",
                f"{ROOT}/get-game/{{gameId}}",
                self._with_classic_errors(self._get),
                "getClassicGame",
                "Look at a running or finished game, without changing it",
                ClassicGame,
                errors={404: "No game has this gameId."},
                error=ClassicError,
            ),
            Route(
                "DELETE",
                f"{ROOT}/delete-game/{{gameId}}",
                self._with_classic_errors(self._delete),
                "deleteClassicGame",
                "Delete a running game",
                None,
                status=202,
                errors=NO_GAME,
                error=ClassicError,
            ),
        )

    def _with_classic_errors(self, endpoint: Endpoint) -> Endpoint:
        async def answer(request: Request) -> Response:
            try:
                return await endpoint(request)
            except Exception as error:
                refusal = self._refusal_for(error)
                usual = error_response(refusal)
                status = usual.status_code
                response = json_response(ClassicError(refusal.message, status), status)
                if wait := usual.headers.get("Retry-After"):
                    response.headers["Retry-After"] = wait
                return response

        return answer

    def _refusal_for(self, error: Exception) -> Refusal:
        """A script's author is told the store's problem, which /healthz shows to anyone."""
        is_passing = isinstance(error, Unavailable) and not isinstance(error, Damaged)
        if is_passing and (problem := self._problems.latest) in self._problems.last_seen:
            return TechnicalRefusal("unavailable", f"{problem.cause} {AFTER_A_503}")
        return refusal_for(error)

    async def _create(self, request: Request) -> Response:
        self._shares.spend_a_room(address_of(request))
        game_id = uuid4()
        plan = board.plan_for(game_id, self._stones, new_seed())
        return json_response(
            board.show(game_id, await self._rooms.create(room_id_of(game_id), plan))
        )

    async def _update(self, request: Request) -> Response:
        body = await read_upload(request, MAX_FRAME, MESSAGES)
        try:
            move = msgspec.json.decode(body.removeprefix(b"\xef\xbb\xbf"), type=ClassicMove)
        except (ValueError, msgspec.MsgspecError, RecursionError) as error:
            problem = f"Send a gameId and a selectedPit as JSON: {error}"
            raise TechnicalRefusal("bad_message", problem) from None
        game_id = board.read_id(move.game_id)
        after = await self._rooms.get(room_id_of(game_id)).change(
            lambda room: board.sow(board.running(room), game_id, move.selected_pit, self._now())
        )
        assert after
        return json_response(board.show(game_id, after))

    async def _get(self, request: Request) -> Response:
        """A finished game is shown too, since the move that got a 503 may have been the last."""
        spend(request, MESSAGES)
        game_id = board.read_id(request.path_params["gameId"])
        room = await self._rooms.get(room_id_of(game_id)).refresh()
        if room is None:
            raise board.unknown_game()
        return json_response(board.show(game_id, room))

    async def _delete(self, request: Request) -> Response:
        def decide(room: Room | None) -> None:
            board.running(room)

        spend(request, MESSAGES)
        game_id = board.read_id(request.path_params["gameId"])
        await self._rooms.get(room_id_of(game_id)).change(decide)
        return Response(status_code=202)
