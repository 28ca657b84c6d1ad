"""Reviews of finished games: worked out once, a move at a time, and sent to all who ask."""

import logging
from collections import deque
from hashlib import sha256
from typing import TYPE_CHECKING

import msgspec

from parlour.bots.review import Judgement, can_review, judge_move
from parlour.features.rooms.log import saved_game_of
from parlour.formats.saved_game import RecordedMove, SavedGame, find_game, opening, replay
from parlour.live.messages import Review
from parlour.live.table import Table
from parlour.live.viewer import Viewer, frame
from parlour.refusal import Refusal

if TYPE_CHECKING:
    from parlour.live.node import Node

log = logging.getLogger(__name__)
LONGEST_REVIEW = 1000
MAX_UNDER_WAY = 64
KEPT = 200
"""Reviews that a node remembers, whole or begun. More than MAX_UNDER_WAY."""
FAILED = "The review could not be finished. Ask again to go on."


class _Job:
    def __init__(self, room_id: str | None, record: SavedGame) -> None:
        self.room_id = room_id
        """None for a saved game."""
        self.record = record
        self.state = opening(record)
        """Before the first move that is not yet judged."""
        self.judged: list[Judgement] = []
        self.askers: set[Viewer] = set()
        """Those who wait for more. Work stops when there are none."""

    @property
    def is_done(self) -> bool:
        return len(self.judged) == len(self.record.moves)

    def news(self, start: int, problem: str | None = None) -> bytes:
        return frame(
            Review(self.room_id, len(self.record.moves), start, self.judged[start:], problem)
        )

    def tell(self, start: int, problem: str | None = None) -> None:
        news, askers = self.news(start, problem), list(self.askers)
        if problem or self.is_done:
            self.askers.clear()
        for asker in askers:
            asker.send(news)


class Reviews:
    """Takes one worker at most, and only while no bot waits for it."""

    def __init__(self, node: "Node") -> None:
        self._node = node
        self._jobs: dict[str | bytes, _Job] = {}
        """By room, or by a saved game's digest. The one least recently asked for is first."""
        self._queue: deque[_Job] = deque()
        """Reviews take turns, so that a long one holds up no other. The first is in hand."""

    async def of_room(self, viewer: Viewer, table: Table) -> None:
        record = saved_game_of(*await table.history())
        _require_reviewable(record)
        self._follow(viewer, table.id, _Job(table.id, record))

    async def of_record(self, viewer: Viewer, record: SavedGame | None) -> None:
        """Takes the place of the viewer's earlier one."""
        self.forget(viewer, None)
        if record:
            _require_reviewable(record)
            record = await self._node.replaying(record.game, len(record.moves), _essence, record)
            self._follow(viewer, sha256(msgspec.json.encode(record)).digest(), _Job(None, record))

    def forget(self, viewer: Viewer, room_id: str | None) -> None:
        for job in self._queue:
            if job.room_id == room_id:
                job.askers.discard(viewer)

    def forget_all(self, viewer: Viewer) -> None:
        for job in self._queue:
            job.askers.discard(viewer)

    def _follow(self, viewer: Viewer, key: str | bytes, fresh: _Job) -> None:
        """Sends what is known now, and the rest as it comes."""
        job = self._jobs.pop(key, fresh)
        if job.record != fresh.record:  # The room's game was started over.
            job.askers.clear()
            job = fresh
        self._jobs[key] = job
        if len(self._jobs) > KEPT:
            del self._jobs[next(old for old, kept in self._jobs.items() if not kept.askers)]
        if not job.is_done:
            if not job.askers:
                self._enqueue(job)
            job.askers.add(viewer)
        viewer.send(job.news(0))

    def _enqueue(self, job: _Job) -> None:
        if sum(bool(other.askers) for other in self._queue) >= MAX_UNDER_WAY:
            problem = f"{MAX_UNDER_WAY} games are being reviewed already. Try again shortly."
            raise Refusal("limit_reached", problem)
        if not self._queue:
            self._node.cache.spawn(self._work())
        if job not in self._queue:
            self._queue.append(job)

    async def _work(self) -> None:
        while self._queue:
            job = self._queue[0]
            if job.askers:
                await self._judge_next(job)
            self._queue.popleft()
            if job.askers:
                self._queue.append(job)

    async def _judge_next(self, job: _Job) -> None:
        number, game = len(job.judged), find_game(job.record.game)
        made, pool = job.record.moves[number], self._node.workers.thinking
        try:
            judged = await pool.run_when_idle(judge_move, game.id, job.state, made.seat, made.move)
        except Exception as error:
            log.warning("Can't review move %d in room %s: %r", number + 1, job.room_id, error)
            job.tell(number, FAILED)
        else:
            job.judged.append(judged)
            job.state = game.play(job.state, made.seat, made.move).state
            job.tell(number)


def _require_reviewable(record: SavedGame) -> None:
    game = find_game(record.game)
    if not can_review(game.id):
        raise Refusal("not_allowed", f"There is no review for {game.name}.")
    if record.result is None:
        raise Refusal("not_allowed", "A game can be reviewed once it is over.")
    if len(record.moves) > LONGEST_REVIEW:
        raise Refusal("limit_reached", f"A review covers at most {LONGEST_REVIEW:,} moves.")


def _essence(record: SavedGame) -> SavedGame:
    """Only what a review depends on, with the moves checked and in their standard spelling."""
    played = zip(record.moves, replay(record, opening(record)), strict=True)
    moves = [RecordedMove(made.seat, step.move) for made, step in played]
    return SavedGame(record.format, record.game, record.options, moves, record.rules)
