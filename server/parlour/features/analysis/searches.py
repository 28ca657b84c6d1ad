"""The positions that sockets are waiting on, and whose turn it is for a slice of thinking."""

import logging
from dataclasses import dataclass
from typing import Any

from parlour.bots.analysis import SLICE_SECONDS, Bookmark
from parlour.features.analysis.messages import Analysis, Findings
from parlour.features.analysis.slices import think
from parlour.refusal import Refusal
from parlour.runtime.loop_budget import LoopBudget, meter
from parlour.runtime.tasks import Tasks
from parlour.runtime.viewer import Viewer, frame
from parlour.runtime.workers import Pool

log = logging.getLogger(__name__)
SECONDS_PER_REQUEST = 20.0
FIRST_SLICE = 0.02
"""Slices double from this, so that a class that asks at once soon has something on every board."""
MAX_UNDER_WAY = 256
UNDER_WAY_PER_ADDRESS = 64


@dataclass(eq=False)
class _Search:
    asker: Viewer
    number: int
    game_id: str
    state: Any
    payer: LoopBudget | None
    """Stands for its address."""
    bookmark: Bookmark | None = None
    seconds: float = 0
    until: float = 0
    is_in_hand: bool = False


class Searches:
    """Takes half of the pool at most, and only while no bot waits for it."""

    def __init__(self, pool: Pool, tasks: Tasks) -> None:
        self._pool, self._tasks = pool, tasks
        self._latest: dict[Viewer, _Search] = {}
        """Kept when its time is up, so that asking again goes on from there."""
        self._under_way: dict[LoopBudget | None, list[_Search]] = {}
        """The address that was served last comes last."""
        self._free_lanes = max(1, pool.size // 2)

    def __len__(self) -> int:
        return sum(map(len, list(self._under_way.values())))

    def begin(self, asker: Viewer, number: int, game_id: str, state: Any) -> None:
        """Takes the place of the asker's earlier one."""
        earlier, search = (
            self._latest.get(asker),
            _Search(asker, number, game_id, state, meter.payer),
        )
        self.forget(asker)
        self._require_space(search.payer)
        if earlier and earlier.bookmark and (earlier.game_id, earlier.state) == (game_id, state):
            search.bookmark, search.seconds = earlier.bookmark, earlier.seconds
        search.until = search.seconds + SECONDS_PER_REQUEST
        self._latest[asker] = search
        self._under_way.setdefault(search.payer, []).append(search)
        if self._free_lanes:
            self._free_lanes -= 1
            meter.run(None, self._tasks.spawn, self._work())  # It serves every address.

    def stop(self, asker: Viewer) -> None:
        search = self._latest.get(asker)
        if search and self._is_under_way(search):
            self._under_way[search.payer].remove(search)
            if not self._under_way[search.payer]:
                del self._under_way[search.payer]

    def forget(self, asker: Viewer) -> None:
        self.stop(asker)
        self._latest.pop(asker, None)

    def _is_under_way(self, search: _Search) -> bool:
        return search in self._under_way.get(search.payer, ())

    def _require_space(self, payer: LoopBudget | None) -> None:
        if len(self) >= MAX_UNDER_WAY:
            raise Refusal("limit_reached", "The server is too busy. Try again shortly.")
        if payer and len(self._under_way.get(payer, ())) >= UNDER_WAY_PER_ADDRESS:
            raise Refusal(
                "limit_reached", "Your address has too much work waiting. Try again shortly."
            )

    def _next(self) -> _Search | None:
        """Addresses take turns. Within one, the position that has had the least goes first."""
        for payer, searches in self._under_way.items():
            if waiting := [search for search in searches if not search.is_in_hand]:
                self._under_way[payer] = self._under_way.pop(payer)
                return min(waiting, key=lambda search: search.seconds)
        return None

    async def _work(self) -> None:
        try:
            while search := self._next():
                await self._deepen(search)
        finally:
            self._free_lanes += 1

    async def _deepen(self, search: _Search) -> None:
        seconds = min(SLICE_SECONDS, search.seconds + FIRST_SLICE)
        findings: Findings | None = None
        search.is_in_hand = True
        try:
            findings, search.bookmark = await self._pool.run_when_idle(
                think, search.game_id, search.state, search.bookmark, seconds
            )
        except Exception as error:
            log.warning("Can't analyse a position of %s: %r", search.game_id, error)
            search.bookmark = None
        search.is_in_hand = False
        search.seconds += seconds
        if self._is_under_way(search):
            meter.run(search.payer, self._tell, search, findings)

    def _tell(self, search: _Search, findings: Findings | None) -> None:
        done = search.bookmark is None or search.seconds >= search.until
        if done:
            self.stop(search.asker)
        search.asker.send(frame(Analysis(search.number, findings, round(search.seconds, 2), done)))
