"""A computer player's move. Any node may make it, and `seq` lets only one of them count."""

import asyncio
import logging
from collections.abc import Callable

from parlour.bots.choose import choose_move
from parlour.features.rooms import play, schedule
from parlour.features.rooms.room import Room
from parlour.games.registry import GAMES
from parlour.refusal import Refusal
from parlour.runtime.asker import ASKER, Asker
from parlour.runtime.cached_record import CachedRecord
from parlour.runtime.ids import new_seed
from parlour.runtime.workers import Pool

log = logging.getLogger(__name__)
THINKING_SECONDS = 5


async def play_for_bot(
    record: CachedRecord[Room], room: Room, at: int, pool: Pool, now: Callable[[], int]
) -> None:
    ASKER.set(Asker(record.payer))  # So that one address's bots take turns with other people's.
    seat = dict(room.taken())[at]
    affordable = schedule.thinking_time(room, at, now())
    # With a queue for the workers, everyone thinks less so that nobody waits long.
    seconds = min(affordable, THINKING_SECONDS / (1 + 2 * pool.backlog))
    thought = pool.run(choose_move, room.game, room.state, at, seat.bot, seconds, new_seed())
    try:
        # In a long queue, a bot that is short of time plays any move rather than lose on time.
        async with asyncio.timeout(3 * affordable + 2 if room.clock else None):
            move = await thought
    except Exception as error:
        fields = {"room": record.id, "cause": repr(error)}
        log.warning("A bot plays its first legal move", extra=fields)
        move = GAMES[room.game].legal(room.state, at)[0]

    def decide(latest: Room | None) -> Room | None:
        if latest is None or latest.seats[at] != seat:
            return latest  # Taken back, played by another node, or its player has returned.
        return play.move(latest, seat.player, at, seat.seq, move, now())

    try:
        await record.change(decide)
    except Refusal as refusal:
        if record.value is room and refusal.code != "not_playing":
            raise
