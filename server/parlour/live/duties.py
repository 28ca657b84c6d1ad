"""Everything that happens later. Any node may do it, and doing it twice is harmless."""

import asyncio
import logging
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from parlour.bots.choose import choose_move
from parlour.games.registry import GAMES
from parlour.live import schedule
from parlour.live.company import Company
from parlour.live.ids import new_seed
from parlour.live.table import Table, existing
from parlour.rooms import offers, play
from parlour.rooms.lounge import Lounge
from parlour.rooms.refusal import Refusal
from parlour.rooms.room import Rematch, Room
from parlour.store.store import NEVER, STAMP_SIZE, Unavailable, Write, topic_of

if TYPE_CHECKING:
    from parlour.live.node import Node

log = logging.getLogger(__name__)
BEAT = 1000
RETRY_SECONDS = 0.25
CLAIMED_AT_ONCE = 200
AFTER_FAILURE = 600_000


class Duties:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._cache = node.cache
        self._running: dict[str, int | None] = {}
        """For each key in hand, the time at which it was claimed again, if it was."""

    async def run(self) -> None:
        cache, away = self._cache, False
        while True:
            try:
                seconds = await self._tick()
                if away:
                    log.warning("The store is back")
                away = False
            except Unavailable as error:
                if not away:
                    log.warning("The store does not answer", extra={"cause": error})
                away, seconds = True, RETRY_SECONDS
            with suppress(TimeoutError):
                await asyncio.wait_for(cache.sooner.wait(), seconds)

    async def _tick(self) -> float:
        """Returns the seconds until the next."""
        cache = self._cache
        cache.sooner.clear()
        # Only time read from the store lets a flag fall: an outage is left out of it.
        now = await cache.heartbeat.beat()
        self._node.count_nodes()
        cache.next_due = now + BEAT
        keys, soonest = await cache.store.claim_due(now, CLAIMED_AT_ONCE)
        for key in keys:
            if key in self._running:
                self._running[key] = now
            else:
                self._running[key] = None
                cache.spawn(self._attend(key, now))
        if soonest is not None:
            cache.next_due = min(cache.next_due, soonest)
        return max(1, cache.next_due - cache.heartbeat.now()) / 1000

    async def _attend(self, key: str, now: int) -> None:
        try:
            await self._do(key, now)
        except Unavailable:
            pass  # The claim lapses, and the key comes due again.
        except Exception as error:
            log.error("Due work failed", exc_info=error, extra={"key": key})
            stamp = (await self._cache.loads.ask(key))[:STAMP_SIZE]
            await self._cache.store.commit([Write(key, stamp, None, due=now + AFTER_FAILURE)])
        finally:
            if (again := self._running.pop(key)) is not None:
                self._running[key] = None
                self._cache.spawn(self._attend(key, again))

    async def _do(self, key: str, now: int) -> None:
        node = self._node
        if key.startswith("room:"):
            with node.table(topic_of(key)) as table:
                await self._tend_room(table, now)
        elif key.startswith("lounge:"):
            with node.company(topic_of(key)) as company:
                await self._tidy(company)
        else:
            await node.matchmaker.refresh()
            await node.matchmaker.open_rooms()
            pool = node.matchmaker.value
            await node.matchmaker.reschedule(node.matchmaker.due(pool) if pool else NEVER)

    async def _tend_room(self, table: Table, now: int) -> None:
        timing = self._node.timing

        def settle(room: Room | None) -> Room | None:
            expired = room is None or schedule.has_expired(room, timing, now)
            return None if expired else play.run_out(existing(room), now)

        await table.change(settle)
        room = table.value
        if room is None:
            with self._node.company(table.id) as company:
                await company.change(lambda _: None)
            return await table.reschedule(NEVER)
        if room.rematch and not room.rematch.ready:
            await self._open_rematch(table, room, room.rematch)
        elif (turn := schedule.next_bot_turn(room)) and turn[0] <= now:
            await self._play_for_bot(table, room, turn[1])
        if room := table.value:
            due = table.due(room)
            kept_for_ever = due <= now and due == schedule.expiry(room, timing)
            await table.reschedule(now + schedule.REVIEW if kept_for_ever else due)
        return None

    async def _open_rematch(self, table: Table, room: Room, rematch: Rematch) -> None:
        await self._node.open_room(rematch.room, offers.rematch_plan(room, new_seed()))

        def announce(room: Room | None) -> Room | None:
            waits = room and room.rematch == rematch
            return replace(existing(room), rematch=Rematch(rematch.room, True)) if waits else room

        await table.change(announce)

    async def _play_for_bot(self, table: Table, room: Room, at: int) -> None:
        seat, now = dict(room.taken())[at], self._cache.heartbeat.now
        pool = self._node.workers.thinking
        # With a queue for the workers, everyone thinks less so that nobody waits long.
        seconds = min(schedule.time_in_hand(room, at, now()), 5 / (1 + 2 * pool.backlog))
        thought = pool.run(choose_move, room.game, room.state, at, seat.bot, seconds, new_seed())
        try:
            # In a long queue a bot that is short of time had better play anything.
            hurry = 3 * schedule.time_in_hand(room, at, now()) + 2 if room.clock else None
            move = await asyncio.wait_for(thought, hurry)
        except Exception as error:
            fields = {"room": table.id, "cause": repr(error)}
            log.warning("A bot plays its first legal move", extra=fields)
            move = GAMES[room.game].legal(room.state, at)[0]

        def decide(latest: Room | None) -> Room | None:
            if latest is None or latest.seats[at] != seat:
                return latest  # Taken back, played by another node, or its player has returned.
            return play.move(latest, seat.player, at, seat.seq, move, now(), 0)

        try:
            await table.change(decide)
        except Refusal as refusal:
            if table.value is room and refusal.code != "not_playing":
                raise

    async def _tidy(self, company: Company) -> None:
        """Drop a lounge whose room is gone, or that holds nothing worth keeping."""
        room_is_there = await self._cache.loads.ask(f"room:{topic_of(company.key)}")
        living = self._cache.heartbeat.living

        def tidy(lounge: Lounge | None) -> Lounge | None:
            in_use = lounge and (lounge.lines or lounge.nodes.keys() & living)
            return lounge if room_is_there and in_use else None

        await company.change(tidy)
        await company.reschedule(company.due(company.value) if company.value else NEVER)
