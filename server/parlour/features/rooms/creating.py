"""The `create` request, on the socket and over HTTP."""

from secrets import randbelow

import msgspec
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response

from parlour.features.members.directory import Directory
from parlour.features.players.feature import Players
from parlour.features.players.tokens import checked_token
from parlour.features.rooms import seating
from parlour.features.rooms.blocks import you_have_blocked
from parlour.features.rooms.live import LiveRooms
from parlour.features.rooms.messages import Created
from parlour.features.rooms.requests import Create
from parlour.features.rooms.room import Seat, seat_for
from parlour.features.rooms.routes import MAX_SAVED_GAME
from parlour.features.rooms.shares import Shares
from parlour.formats.saved_game import (
    SavedGame,
    TimeControl,
    count_seats,
    find_game,
    new_saved_game,
)
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.ids import new_id, new_seed
from parlour.user_text import MAX_NAME, printable
from parlour.web.access import Access, Identity
from parlour.web.http import BAD_UPLOAD, address_of, json_response, read_upload
from parlour.web.limits import HEAVY_WORK
from parlour.web.openapi import Route
from parlour.web.session import Session


class CreateOverHttp(msgspec.Struct):
    token: str
    create: Create
    name: str | None = None


class NewRoom(msgspec.Struct):
    room: str


class Creating:
    def __init__(
        self, rooms: LiveRooms, shares: Shares, players: Players, directory: Directory
    ) -> None:
        self._players, self._directory = players, directory
        self._rooms, self._shares = rooms, shares
        self.route = Route(
            "POST",
            "/api/rooms",
            self._over_http,
            "createRoom",
            "Make a room, from a record that is too long for the socket",
            NewRoom,
            body=CreateOverHttp,
            example={"token": "a" * 64, "create": {"type": "create", "game": "kalah"}},
            errors=BAD_UPLOAD,
        )

    async def handle(self, request: Create, session: Session) -> Created | None:
        live = self._rooms.get(new_id())
        self._rooms.require_space(session, live)
        await self._create(live.id, request, session.identity, session.address)
        self._rooms.enter(session, live)
        return None if request.id is None else Created(live.id)

    async def _over_http(self, request: Request) -> Response:
        try:
            upload = await read_upload(request, MAX_SAVED_GAME, HEAVY_WORK)
            body = msgspec.json.decode(upload, type=CreateOverHttp)
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            raise TechnicalRefusal("bad_message", f"Can't read that: {error}") from None
        room_id, who = new_id(), await self._players.identify(checked_token(body.token), body.name)
        who.require(Access.PLAYER)
        await self._create(room_id, body.create, who, address_of(request))
        return json_response(NewRoom(room_id))

    async def _create(self, room_id: str, request: Create, who: Identity, address: str) -> None:
        plan, player = plan_for(request, seat_for(who)), who.player
        if request.opponent is not None:
            plan = replace(plan, invited=await self._invite(request.opponent, plan, who, address))
        if plan.listed and plan.local:  # The lobby would show whatever names it was given.
            await self._players.refuse_if_silenced(player)
        self._shares.spend_a_room(address)
        await self._shares.require_space(player)
        if plan.listed:
            plan = replace(plan, lobby_penalty=self._shares.lobby_penalty(address, player))
        await self._rooms.create(room_id, plan)

    async def _invite(
        self, username: str, plan: seating.RoomPlan, who: Identity, address: str
    ) -> Seat:
        if plan.listed or plan.local or len(plan.seats) != 2:
            raise Refusal("bad_options", "A challenge is a private game for two players.")
        player, account, member = await self._directory.get(username)
        if player == who.player:
            raise Refusal("bad_options", "You can't challenge yourself.")
        if account.blocks(who.player) or account.banned:
            raise Refusal("not_allowed", "That member takes no challenge from you.")
        if who.member and (await self._players.accounts.read(who.player)).blocks(player):
            raise you_have_blocked()
        self._shares.spend_a_challenge(address, player)
        return seat_for(Identity(player, member.name, member=member.username, role=member.role))


def plan_for(request: Create, own: Seat) -> seating.RoomPlan:
    saved = _game_to_play(request)
    count = count_seats(find_game(request.game), saved.seats)
    host = randbelow(count) if request.seat == "random" else request.seat or 0
    if not 0 <= host < count:
        raise TechnicalRefusal("bad_options", f'`seat` must be from 0 to {count - 1}, or "random".')
    try:
        control = msgspec.convert(request.clock, TimeControl | None)
    except msgspec.ValidationError as error:
        raise Refusal("bad_options", "Bad clock: {detail}", detail=error) from None
    seats: tuple[Seat | None, ...]
    if request.local:
        names = [printable(given, "name", MAX_NAME) for given in request.names]
        seats = seating.shared_screen(own, count, names)
    else:
        seats = tuple(own if at == host else None for at in range(count))
    return seating.RoomPlan(
        saved,
        seats,
        host,
        control,
        request.local,
        request.listed,
        bool(request.record),
        rated=request.rated,
    )


def _game_to_play(request: Create) -> SavedGame:
    if saved := request.record:
        if saved.game != find_game(request.game).id:
            raise Refusal("bad_record", "That record is of another game.")
        # Moves made without a seed were made with the empty one.
        seed = saved.seed or ("" if saved.moves else new_seed())
        return replace(saved, result=None, seed=seed, notes=())
    options = {} if request.options is None else request.options
    return new_saved_game(request.game, options, request.seats, new_seed())
