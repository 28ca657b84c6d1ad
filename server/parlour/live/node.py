"""One server process: it owns no room, and can serve any."""

import logging
import time
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from parlour.features.rooms import seating
from parlour.formats.saved_game import find_game
from parlour.live import keys, lobby, matchmaker
from parlour.live.cache import Cache
from parlour.live.company import Company
from parlour.live.duties import Duties
from parlour.live.ids import ROOM_ID
from parlour.live.reviews import Reviews
from parlour.live.schedule import Timing
from parlour.live.table import Table, no_such_room
from parlour.refusal import Refusal
from parlour.runtime.workers import Workers
from parlour.store.store import Store

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)
QUICK_PLIES = 20


class Node:
    def __init__(self, store: Store, timing: Timing) -> None:
        self.timing = timing
        self.cache = Cache(store)
        self.now = self.cache.heartbeat.now
        self.moves = 0
        self.workers = Workers()
        self.reviews = Reviews(self)
        self.lobby = lobby.Lobby(self.cache)
        self.matchmaker = matchmaker.Matchmaker(self).hold()
        self.cache.cells[keys.WAITLIST_KEY] = self.matchmaker
        self._counted = self.cache.heartbeat.living

    async def start(self) -> list[str]:
        """Returns the store's warnings."""
        cache = self.cache
        warnings = await cache.store.open(self)
        await cache.heartbeat.beat()
        cache.store.subscribe(keys.PAIRING)
        for work in (cache.sweep, Duties(self).run, self.lobby.keep_current):
            cache.keep_running(work)
        return warnings

    async def stop(self) -> None:
        await self.cache.close()
        self.workers.close()
        await self.cache.store.close()

    def table(self, room_id: str) -> Table:
        """Hold it at once, as `with` and `submit` do: that is what takes it out again."""
        key = keys.room_key(room_id)
        table = self.cache.cells.get(key)
        if not isinstance(table, Table):
            if not ROOM_ID.fullmatch(room_id):
                raise no_such_room()
            table = self.cache.cells[key] = Table(self, key)
        return table

    def company(self, room_id: str) -> Company:
        """Hold it at once, like a `table`."""
        key = keys.lounge_key(room_id)
        company = self.cache.cells.get(key)
        if not isinstance(company, Company):
            company = self.cache.cells[key] = Company(self, key)
        return company

    async def open_room(self, room_id: str, plan: seating.RoomPlan) -> None:
        """Does nothing if the room exists."""
        record, unix_now = plan.record, time.time_ns() // 1_000_000
        room, entry = await self.replaying(
            record.game, len(record.moves), seating.open_room, plan, self.now(), unix_now
        )
        with self.table(room_id) as table:
            await table.create(room, entry)

    async def replaying(
        self, game_id: str, plies: int, work: Callable[P, T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Do work that sets a game up and plays some moves; in a worker, unless it is slight."""
        if plies <= QUICK_PLIES and not find_game(game_id).slow_setup:
            return work(*args, **kwargs)
        return await self.workers.rules.run(work, *args, **kwargs)

    def count_nodes(self) -> None:
        """When a node has died, strike its sockets from every presence and its seeks."""
        before, self._counted = self._counted, self.cache.heartbeat.living
        if gone := before - self._counted:
            self.matchmaker.tend()
            for cell in list(self.cache.cells.values()):
                if isinstance(cell, Company) and cell.value and gone & cell.value.nodes.keys():
                    cell.stir()

    def notified(self, key: str, value: bytes) -> None:
        if key == lobby.HINT:
            self.lobby.hint(value.decode())
        elif cell := self.cache.cells.get(key):
            try:
                cell.notified(value)
            except Refusal as refusal:
                log.warning("%s", refusal.message, extra={"key": key})
            except Exception:
                log.exception("Can't read a notification", extra={"key": key})

    def resumed(self, topic: str) -> None:
        if topic == lobby.TOPIC:
            self.lobby.hint(None)
        for kind in (keys.ROOM, keys.LOUNGE, keys.WAITLIST):
            self.cache.doubt(f"{kind}:{topic}")
