"""What a room needs when it comes due: a flag, a bot's turn, a rematch, or its expiry."""

import asyncio
import logging

from msgspec.structs import replace

from parlour.bots.choose import choose_move
from parlour.features.rooms import offers, play
from parlour.features.rooms.room import Rematch, Room
from parlour.games.registry import GAMES
from parlour.live import schedule
from parlour.live.ids import new_seed
from parlour.live.table import Table
from parlour.refusal import Refusal
from parlour.store.store import NEVER

log = logging.getLogger(__name__)
THINKING_SECONDS = 5


async def tend_room(table: Table, now: int) -> None:
    timing = table.node.timing

    def settle(room: Room | None) -> Room | None:
        if room is None or schedule.has_expired(room, timing, now):
            return None
        return play.apply_deadline(room, now)

    await table.change(settle)
    room = table.value
    if room is None:
        with table.node.company(table.id) as company:
            await company.change(lambda _: None)
    elif room.rematch and not room.rematch.ready:
        await _open_rematch(table, room, room.rematch)
    elif (turn := schedule.next_bot_turn(room)) and turn[0] <= now:
        await _play_for_bot(table, room, turn[1])

    due = table.due(table.value) if table.value else NEVER
    kept_for_ever = table.value and now >= due == schedule.expiry(table.value, timing)
    await table.reschedule(now + schedule.RECHECK if kept_for_ever else due)


async def _open_rematch(table: Table, room: Room, rematch: Rematch) -> None:
    await table.node.open_room(rematch.room, offers.rematch_plan(room, new_seed()))

    def announce(room: Room | None) -> Room | None:
        if room and room.rematch == rematch:
            return replace(room, rematch=Rematch(rematch.room, ready=True))
        return room

    await table.change(announce)


async def _play_for_bot(table: Table, room: Room, at: int) -> None:
    seat, now, pool = dict(room.taken())[at], table.node.now, table.node.workers.thinking
    in_hand = schedule.time_in_hand(room, at, now())
    # With a queue for the workers, everyone thinks less so that nobody waits long.
    seconds = min(in_hand, THINKING_SECONDS / (1 + 2 * pool.backlog))
    thought = pool.run(choose_move, room.game, room.state, at, seat.bot, seconds, new_seed())
    try:
        # In a long queue a bot that is short of time had better play anything.
        move = await asyncio.wait_for(thought, 3 * in_hand + 2 if room.clock else None)
    except Exception as error:
        fields = {"room": table.id, "cause": repr(error)}
        log.warning("A bot plays its first legal move", extra=fields)
        move = GAMES[room.game].legal(room.state, at)[0]

    def decide(latest: Room | None) -> Room | None:
        if latest is None or latest.seats[at] != seat:
            return latest  # Taken back, played by another node, or its player has returned.
        return play.move(latest, seat.player, at, seat.seq, move, now())

    try:
        await table.change(decide)
    except Refusal as refusal:
        if table.value is room and refusal.code != "not_playing":
            raise
