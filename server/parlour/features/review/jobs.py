"""Reviews of finished games: worked out once, a move at a time, and sent to all who ask."""

import logging
from hashlib import sha256

import msgspec

from parlour.bots.engines import ENGINES
from parlour.bots.review import Judgement, judge_move
from parlour.features.review.messages import Review
from parlour.features.rooms.replaying import replaying
from parlour.formats.saved_game import (
    RecordedMove,
    SavedGame,
    find_game,
    opening,
    replay,
    up_to_date,
)
from parlour.phrase import Phrase, extracted, phrase
from parlour.refusal import Refusal
from parlour.runtime.loop_budget import LoopBudget, meter
from parlour.runtime.tasks import Tasks
from parlour.runtime.viewer import Viewer, frame
from parlour.runtime.workers import Workers

log = logging.getLogger(__name__)
LONGEST_REVIEW = 1000
MOVES_PER_TURN = 150
"""Most reviews are finished in one turn, so that the first to ask need not wait for the last."""
MAX_UNDER_WAY = 128
UNDER_WAY_PER_ADDRESS = 64
KEPT = 200
"""Reviews that a node remembers, whole or begun. More than MAX_UNDER_WAY."""
FAILED = phrase("The review could not be finished. Ask again to go on.")


class _Job:
    def __init__(self, room_id: str | None, saved: SavedGame) -> None:
        self.room_id = room_id
        """None for a saved game."""
        self.saved = saved
        self.state = opening(saved)
        """Before the first move that is not yet judged."""
        self.judged: list[Judgement] = []
        self.askers: set[Viewer] = set()
        """Those who wait for more. Work stops when there are none."""
        self.payer: LoopBudget | None = None
        """The address that set it going."""

    @property
    def is_done(self) -> bool:
        return len(self.judged) == len(self.saved.moves)

    def advance(self, judged: Judgement) -> None:
        number = len(self.judged)
        made = self.saved.moves[number]
        self.judged.append(judged)
        self.state = find_game(self.saved.game).play(self.state, made.seat, made.move).state
        self.tell(number)

    def news(self, start: int, problem: Phrase | None = None) -> bytes:
        why = (problem.message, problem.key) if problem else (None, None)
        return frame(Review(self.room_id, len(self.saved.moves), start, self.judged[start:], *why))

    def tell(self, start: int, problem: Phrase | None = None) -> None:
        news, askers = self.news(start, problem), list(self.askers)
        if problem or self.is_done:
            self.askers.clear()
        for asker in askers:
            asker.send(news)


class Reviews:
    """Takes one worker at most, and only while no bot waits for it."""

    def __init__(self, workers: Workers, tasks: Tasks) -> None:
        self._workers, self._tasks = workers, tasks
        self._jobs: dict[str | bytes, _Job] = {}
        """By room, or by a saved game's digest. The one least recently asked for is first."""
        self._queue: list[_Job] = []
        """Addresses take turns, and so do the reviews of each. The first is in hand."""

    def of_room(self, viewer: Viewer, room_id: str, saved: SavedGame) -> None:
        _require_reviewable(saved)
        self._follow(viewer, room_id, _Job(room_id, saved))

    async def of_saved_game(self, viewer: Viewer, saved: SavedGame | None) -> None:
        """Takes the place of the viewer's earlier one."""
        self.forget(viewer, None)
        if saved:
            _require_reviewable(saved)
            saved = await replaying(self._workers, saved.game, len(saved.moves), _normalised, saved)
            self._follow(viewer, sha256(msgspec.json.encode(saved)).digest(), _Job(None, saved))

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
        if job.saved.moves != fresh.saved.moves:  # The room's game was started over.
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
        payers = [other.payer for other in self._queue if other.askers]
        if len(payers) >= MAX_UNDER_WAY:
            raise Refusal(
                "limit_reached",
                "{count} games are being reviewed already. Try again shortly.",
                count=MAX_UNDER_WAY,
            )
        if meter.payer and payers.count(meter.payer) >= UNDER_WAY_PER_ADDRESS:
            raise Refusal(
                "limit_reached",
                "{count} games are being reviewed for your address already. Try again shortly.",
                count=UNDER_WAY_PER_ADDRESS,
            )
        job.payer = meter.payer
        if not self._queue:
            meter.run(None, self._tasks.spawn, self._work())  # It serves every address.
        if job not in self._queue:
            self._queue.append(job)

    async def _work(self) -> None:
        while self._queue:
            job = self._queue[0]
            for _ in range(MOVES_PER_TURN):
                if not job.askers:
                    break
                await self._judge_next(job)
            waiting = [other for other in (*self._queue[1:], job) if other.askers]
            self._queue = sorted(waiting, key=lambda other: other.payer is job.payer)

    async def _judge_next(self, job: _Job) -> None:
        number, game = len(job.judged), find_game(job.saved.game)
        made, pool = job.saved.moves[number], self._workers.thinking
        try:
            judged = await pool.run_when_idle(judge_move, game.id, job.state, made.seat, made.move)
        except Exception as error:
            log.warning("Can't review move %d in room %s: %r", number + 1, job.room_id, error)
            job.tell(number, FAILED)
        else:
            meter.run(job.payer, job.advance, judged)


def _require_reviewable(saved: SavedGame) -> None:
    game = find_game(saved.game)
    if game.id not in ENGINES:
        raise Refusal("not_allowed", "There is no review for {game}.", game=extracted(game.name))
    if saved.result is None:
        raise Refusal("not_allowed", "A game can be reviewed once it is over.")
    if len(saved.moves) > LONGEST_REVIEW:
        raise Refusal(
            "limit_reached", "A review covers at most {most, number} moves.", most=LONGEST_REVIEW
        )


def _normalised(saved: SavedGame) -> SavedGame:
    """Only what a review depends on, with the moves checked and in their standard spelling."""
    saved = up_to_date(saved)
    played = zip(saved.moves, replay(saved, opening(saved)), strict=True)
    moves = [RecordedMove(made.seat, step.move) for made, step in played]
    return SavedGame(saved.format, saved.game, saved.options, moves, saved.rules)
