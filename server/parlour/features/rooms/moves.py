"""The `move` request, which is the only hot one."""

from functools import partial
from time import monotonic
from typing import Any

from parlour.features.rooms import play
from parlour.features.rooms.live import LiveRoom, LiveRooms, no_such_room
from parlour.features.rooms.requests import Move
from parlour.features.rooms.room import Room
from parlour.games.registry import GAMES
from parlour.runtime.heartbeat import Heartbeat
from parlour.runtime.workers import Workers
from parlour.web.limits import HEAVY_WORK, Limits
from parlour.web.session import Done, Session

SLOW_IN_ANY_GAME = frozenset(move for game in GAMES.values() for move in game.slow_moves)


def _spelt(request: Move) -> str:
    return request.move.strip().lower()


class Moves:
    def __init__(
        self, rooms: LiveRooms, heartbeat: Heartbeat, workers: Workers, limits: Limits
    ) -> None:
        self._rooms, self._now, self._workers, self._limits = rooms, heartbeat.now, workers, limits

    def handle(self, request: Move, session: Session, done: Done) -> None:
        live = self._rooms.followed.get(request.room) or self._rooms.get(request.room)
        game = live.value and GAMES[live.value.game]
        # Spent here, since a decision may run several times.
        if (slow := game.slow_moves if game else SLOW_IN_ANY_GAME) and _spelt(request) in slow:
            self._limits.spend(HEAVY_WORK, session.address)
        if session not in live.followers:
            done = partial(self._show_first, live, session, done)
        live.submit(partial(self._decide, request, session, monotonic()), done)

    def _decide(self, request: Move, session: Session, arrived: float, room: Room | None) -> Any:
        """The next room, or for a slow move a coroutine that gives it."""
        if room is None:
            raise no_such_room()
        player, seat, seq = session.player, request.seat, request.seq
        now, waited = self._now(), 0
        if room.clock:
            room = self._rooms.kind.timekeeper.before_move(
                self._rooms.get(request.room), room, player
            )
            waited = int(1000 * (monotonic() - arrived))
        text, lag = request.move, session.socket.lag
        if (slow := GAMES[room.game].slow_moves) and _spelt(request) in slow:
            play.mover(room, player, seat, seq)  # The room waits for the worker, so check first.
            return self._workers.rules.run(
                play.move, room, player, seat, seq, text, now, lag, waited
            )
        return play.move(room, player, seat, seq, text, now, lag, waited)

    def _show_first(self, live: LiveRoom, session: Session, done: Done, result: object) -> None:
        """No broadcast reaches a socket that doesn't follow the room."""
        if live.value and not isinstance(result, Exception):
            self._rooms.show(session, live)
        done(result)
