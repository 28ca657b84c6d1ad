"""What each request does. A handler's answer replaces the plain `ok`."""

from collections.abc import Awaitable, Callable
from functools import partial
from secrets import randbelow
from time import monotonic
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from parlour.features.rooms import lounge, offers, play, seating
from parlour.features.rooms.messages import TimeControl
from parlour.features.rooms.room import Room, Seat, own_seat, require_play
from parlour.formats.saved_game import SavedGame, count_seats, find_game, new_saved_game
from parlour.live import ids, lobby
from parlour.live.company import EMPTY
from parlour.live.messages import Ok, Welcome
from parlour.live.table import Table, existing
from parlour.refusal import Refusal
from parlour.user_text import MAX_LINE, MAX_NAME, printable
from parlour.web import requests as r
from parlour.web.limits import (
    CHAT_LINES,
    CHAT_LINES_PER_ADDRESS,
    HEAVY_WORK,
    HINTS,
    NEW_ROOMS,
    REVIEWS,
    ROOMS_PER_PLAYER,
)

if TYPE_CHECKING:
    from parlour.web.session import Session

PROTOCOL = 1


async def handle(request: r.Request, session: "Session") -> Ok | Welcome | None:
    node = session.site.node
    match request:
        case r.Hello():
            return _hello(request, session)
        case r.Rename():
            session.name = _name(request.name)
        case r.Ping():
            return Ok(now=node.now())
        case r.Create():
            return await _create(request, session)
        case r.Leave():
            session.dismiss(request.room)
            node.reviews.forget(session, request.room)
        case r.RoomRequest():
            with node.table(request.room) as table:
                return await _at_table(request, session, table)
        case r.FollowLobby(follow=True):
            await node.lobby.follow(session)
        case r.FollowLobby():
            node.lobby.unfollow(session)
        case r.MyGames():
            session.site.limits.spend(HEAVY_WORK, session.address)
            return Ok(games=await lobby.games_of(node.cache, session.player))
        case r.ReviewRecord():
            session.site.limits.spend(REVIEWS, session.address)
            await node.reviews.of_record(session, request.record)
        case r.Seek():
            await _allow_new_room(session)
            await node.matchmaker.seek(session, session.name, request.game, request.clock)
        case r.Unseek():
            node.matchmaker.unseek(session)
    return None


def _name(text: str | None) -> str:
    return printable(text or "", "A name", MAX_NAME) or "Guest"


def _hello(request: r.Hello, session: "Session") -> Welcome:
    if session.player:
        raise Refusal("bad_message", "This socket has already said hello.")
    token = ids.new_token() if request.token is None else request.token
    session.player, session.name = ids.player_of(token), _name(request.name)
    return Welcome(session.player, token, PROTOCOL, session.site.node.now())


async def _allow_new_room(session: "Session") -> None:
    limits, store = session.site.limits, session.site.node.cache.store
    limits.spend(NEW_ROOMS, session.address)
    if limits.enabled:
        unfinished = await store.count(f"unfinished:{session.player}")
        if unfinished >= ROOMS_PER_PLAYER:
            problem = f"You have {ROOMS_PER_PLAYER} unfinished games. Finish or resign some."
            raise Refusal("limit_reached", problem)


async def _create(request: r.Create, session: "Session") -> Ok | None:
    node, room_id = session.site.node, ids.new_room_id()
    plan = _plan(request, session)
    session.require_space()
    await _allow_new_room(session)
    with node.table(room_id) as table:
        await node.open_room(room_id, plan)
        session.enter(table)
    return None if request.id is None else Ok(room=room_id)


def _plan(request: r.Create, session: "Session") -> seating.RoomPlan:
    record = _record_to_play(request)
    count = count_seats(find_game(request.game), record.seats)
    host = randbelow(count) if request.seat == "random" else request.seat or 0
    if not 0 <= host < count:
        raise Refusal("bad_options", f'`seat` must be from 0 to {count - 1}, or "random".')
    try:
        control = msgspec.convert(request.clock, TimeControl | None)
    except msgspec.ValidationError as error:
        raise Refusal("bad_options", f"Bad clock: {error}") from None
    seats: tuple[Seat | None, ...]
    if request.local:
        names = [printable(name, "A name", MAX_NAME) for name in request.names]
        seats = seating.shared_screen(session.player, session.name, count, names)
    else:
        own = Seat(session.player, session.name)
        seats = tuple(own if at == host else None for at in range(count))
    return seating.RoomPlan(
        record,
        seats,
        host,
        control,
        request.local,
        request.listed,
        from_record=bool(request.record),
    )


def _record_to_play(request: r.Create) -> SavedGame:
    if request.record:
        if request.record.game != find_game(request.game).id:
            raise Refusal("bad_record", "That record is of another game.")
        # Moves made without a seed were made with the empty one.
        seed = request.record.seed or ("" if request.record.moves else ids.new_seed())
        return replace(request.record, result=None, seed=seed)
    options = {} if request.options is None else request.options
    return new_saved_game(request.game, options, request.seats, ids.new_seed())


async def _at_table(request: r.RoomRequest, session: "Session", table: Table) -> Ok | None:
    node, player = session.site.node, session.player
    now = node.now

    async def change(decide: Callable[[Room], Room | Awaitable[Room]]) -> None:
        adapted: Any = decide
        await table.change(lambda room: adapted(existing(room)))

    match request:
        case r.Join():
            session.require_space(table.id)
            followed, before = table.id in session.tables, table.stamp
            await change(lambda room: seating.join(room, player, session.name, now()))
            if followed and table.stamp != before:  # Then the state has just been sent.
                session.measure_lag(existing(table.value))
            else:
                session.enter(table)
        case r.Watch():
            session.require_space(table.id)
            await table.refresh()
            session.enter(table)
        case r.Move():  # From a socket that doesn't follow the room, so no broadcast reaches it.
            arrived = monotonic()
            await change(lambda room: session.decide_move(request, arrived, room))
            table.show(session)
        case r.Resign():
            await change(lambda room: play.resign(room, player, request.seat, now()))
        case r.Abort():
            await change(lambda room: play.abort(room, player, now()))
        case r.Restart():
            session.site.limits.spend(HEAVY_WORK, session.address)
            await change(lambda room: _restart(session, room))
        case r.Offer() | r.Accept():
            if request.kind in ("takeback", "rematch"):
                rate = HEAVY_WORK if request.kind == "takeback" else NEW_ROOMS
                session.site.limits.spend(rate, session.address)
            await change(lambda room: _agree(request, session, table, room))
        case r.Decline():
            await change(lambda room: offers.decline(room, player, request.kind))
        case r.Claim():
            gone = await _long_gone(table)
            await change(lambda room: play.claim(room, player, gone, now()))
        case r.StandIn():
            gone = await _long_gone(table)
            await change(
                lambda room: seating.stand_in(room, player, request.seat, request.level, gone)
            )
        case r.AddBot():
            await change(lambda room: seating.add_bot(room, player, request.level, now()))
        case r.SetChat():
            await change(lambda room: seating.set_chat(room, player, request.open))
        case r.Say():
            await _say(request, session, table)
        case r.AskReview():
            session.site.limits.spend(REVIEWS, session.address)
            await node.reviews.of_room(session, table)
        case r.AskHint():
            session.site.limits.spend(HINTS, session.address)
            await table.refresh()
            room = existing(table.value)
            return Ok(hint=await node.workers.rules.run_when_idle(play.hint, room, player))
    return None


# A room waits while its decision is with a worker, so these two check all they can beforehand.


async def _restart(session: "Session", room: Room) -> Room:
    node = session.site.node
    play.require_restart(room, session.player)
    return await node.replaying(room.game, 0, play.restart, room, session.player, node.now())


async def _agree(request: r.Offer | r.Accept, session: "Session", table: Table, room: Room) -> Room:
    node, player, kind = session.site.node, session.player, request.kind
    agree = partial(offers.agree, must_stand=isinstance(request, r.Accept))
    if kind != "takeback":
        return agree(room, player, kind, node.now(), spare_id=ids.new_room_id())
    require_play(room, own_seat(room, player)[1])
    room, moves = await table.history()  # If that is newer, the cell decides again.
    plies = len(moves) if offers.would_settle(room, player, kind) else 0
    if not plies:
        return agree(room, player, kind, node.now(), moves=moves)
    return await node.replaying(
        room.game, plies, agree, room, player, kind, node.now(), moves=moves
    )


async def _long_gone(table: Table) -> list[int]:
    await table.refresh()
    room = existing(table.value)
    with table.node.company(table.id) as company:
        return await company.long_gone(room)


async def _say(request: r.Say, session: "Session", table: Table) -> None:
    text = printable(request.text, "A chat line", MAX_LINE)
    if not text:
        raise Refusal("bad_message", "A chat line can't be empty.")
    await table.refresh()
    room = existing(table.value)
    if table.id not in session.tables:
        raise Refusal("not_allowed", "Join or watch a room before you write in it.")
    session.site.limits.spend(CHAT_LINES, session.player)
    session.site.limits.spend(CHAT_LINES_PER_ADDRESS, session.address)
    with table.node.company(table.id) as company:
        await company.change(
            lambda value: lounge.say(value or EMPTY, room, session.player, session.name, text)
        )
