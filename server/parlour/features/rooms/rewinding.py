"""Going back to an earlier position: a takeback, or starting over."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from parlour.features.rooms import clock
from parlour.features.rooms.log import LoggedMove, last_of, saved_game_of
from parlour.features.rooms.play import continue_play
from parlour.features.rooms.room import Room, own_seat, require_allowed
from parlour.formats.saved_game import SavedGame, opening, replay
from parlour.games import Played
from parlour.games.registry import GAMES
from parlour.phrase import phrase
from parlour.refusal import Refusal

MAX_REWINDS = 200
MOVES_BEFORE_RESTART = 15_000
"""A room's log keeps the moves of its earlier starts, and is read whole."""


def require_restart(room: Room, player: str) -> None:
    own_seat(room, player)
    if len(room.seats_of(player)) < len(room.seats):
        raise Refusal("not_allowed", "Only someone who holds every seat may start over.")
    require_allowed(room.policy.takebacks, phrase("This game is played without starting over."))
    if room.status != "over" and not GAMES[room.game].restartable(room.state):
        raise Refusal("not_allowed", "This game can't be started over while it runs.")
    if sum(seat.seq for _, seat in room.taken()) >= MOVES_BEFORE_RESTART:
        raise Refusal(
            "limit_reached",
            "This room has seen {count, number} moves. Start a new game instead.",
            count=MOVES_BEFORE_RESTART,
        )


def restart(room: Room, player: str, now: int) -> Room:
    require_restart(room, player)
    fresh = replace(
        room,
        seats=tuple(seat.afresh(seat.seq) for _, seat in room.taken()),
        clock=room.clock and clock.new_clock(clock.control_of(room.clock), len(room.seats)),
        started=None,
        moved=None,
        result=None,
        sealed=0,
        paused=False,
        paused_at=None,
        paused_for=0,
        rematch=None,
        began=None,
        ended=None,
    )
    return rewind(fresh, [], now)


def rewind(room: Room, kept: Sequence[LoggedMove], now: int, left: Sequence[int] = ()) -> Room:
    """Go back to the position after `kept`. `left` is each seat's time then, if it is known."""
    if room.rewinds >= MAX_REWINDS:
        raise Refusal(
            "limit_reached", "A game may be wound back at most {most} times.", most=MAX_REWINDS
        )
    state, history = replayed(saved_game_of(room, kept))
    earlier = replace(
        room,
        seats=tuple(replace(seat, seq=seat.seq + 1) for _, seat in room.taken()),
        state=state,
        ply=len(kept),
        last=last_of(*history[-1]) if history else None,
        clock=clock.set_back(room.clock, left) if room.clock and left else room.clock,
        offers=(),
        rewinds=room.rewinds + 1,
    )
    return continue_play(earlier, now, paused=room.paused)


def replayed(saved: SavedGame) -> tuple[Any, list[tuple[int, Played[Any]]]]:
    """The State at the end of a saved game, and each of its moves with its seat."""
    start = opening(saved)
    seats = (entry.seat for entry in saved.moves)
    history = list(zip(seats, replay(saved, start), strict=True))
    return history[-1][1].state if history else start, history
