"""Moves, and the ways in which a game ends or is wound back."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from parlour.features.rooms import clock
from parlour.features.rooms.log import LoggedMove, last_of, saved_game_of
from parlour.features.rooms.room import (
    Offer,
    Room,
    Seat,
    StoredResult,
    own_seat,
    require_allowed,
    require_play,
)
from parlour.formats.saved_game import (
    MAX_MOVES,
    WITHDRAWAL,
    Reason,
    SavedGame,
    opening,
    replay,
)
from parlour.games import Hint, IllegalMove, Played, Told
from parlour.games.registry import GAMES
from parlour.refusal import Refusal

MAX_REWINDS = 200


def mover(room: Room, player: str, at: int | None, seq: int) -> tuple[int, Seat]:
    """The seat that a move is for, if it may move now."""
    if at is None and room.local and len(room.seats) > 1 and room.seats_of(player):
        raise Refusal("bad_message", "You hold several seats, so a move must name its `seat`.")
    at, seat = own_seat(room, player, at)
    if seq != seat.seq:
        raise Refusal("stale", "The game has moved on since that move was made.")
    if at not in room.to_move:
        require_play(room, seat)
        if room.paused:
            raise Refusal("not_playing", "The game is paused.")
        raise Refusal("not_your_turn", "It is not your turn.")
    # Each seat has its own share, so that nobody can use up a rival's by undoing and redoing.
    if seq * len(room.seats) >= MAX_MOVES or room.ply >= MAX_MOVES:
        raise Refusal("limit_reached", f"You have used your share of a room's {MAX_MOVES} moves.")
    return at, seat


def move(
    room: Room,
    player: str,
    at: int | None,
    seq: int,
    text: str,
    now: int,
    lag: int = 0,
    waited: int = 0,
) -> Room:
    at, seat = mover(room, player, at, seq)
    try:
        played = GAMES[room.game].play(room.state, at, text.strip().lower())
    except IllegalMove as error:
        raise Refusal("illegal_move", str(error)) from None
    to_move = tuple(GAMES[room.game].to_move(played.state))
    timer = room.clock and clock.press(room.clock, at, to_move, now, lag, waited)
    seat = replace(seat, seq=seq + 1, moved=now)
    return _after_move(room, at, seat, played, to_move, timer, now)


def _after_move(
    room: Room,
    at: int,
    seat: Seat,
    played: Played[Any],
    to_move: tuple[int, ...],
    timer: clock.Clock | None,
    now: int,
) -> Room:
    seats = list(room.seats)
    seats[at] = seat
    room = replace(
        room,
        seats=tuple(seats),
        state=played.state,
        to_move=to_move,
        ply=room.ply + 1,
        last=last_of(at, played),
        started=now if room.started is None else room.started,
        moved=now,
        updated=now,
        clock=timer,
        offers=room.offers and _offers_after_move(room.offers, at),
        sealed=room.ply + 1 if played.reveals else room.sealed,
    )
    outcome = None if to_move else GAMES[room.game].outcome(played.state)
    return end(room, outcome.winners, "finished", now, outcome.scores) if outcome else room


def _offers_after_move(offers: tuple[Offer, ...], at: int) -> tuple[Offer, ...]:
    """A move declines what its seat had not agreed to, and overtakes any takeback."""
    return tuple(offer for offer in offers if at in offer.seats and offer.kind != "takeback")


def continue_play(room: Room, now: int, *, paused: bool = False) -> Room:
    """Put the room in play from its State, with every running clock started afresh."""
    to_move = () if paused else tuple(GAMES[room.game].to_move(room.state))
    timer = room.clock and clock.run(clock.run(room.clock, (), now), to_move, now)
    return replace(
        room,
        status="playing",
        to_move=to_move,
        clock=timer,
        paused=paused,
        updated=now,
        resumed=now,
    )


def end(
    room: Room, winners: Sequence[int], reason: Reason, now: int, scores: Sequence[int] = ()
) -> Room:
    game = GAMES[room.game]
    scores = scores or game.scores(room.state) or [0] * len(room.seats)
    return replace(
        room,
        state=room.state if reason == "finished" else game.disclose(room.state),
        status="over",
        to_move=(),
        result=StoredResult(tuple(winners), tuple(scores), reason),
        clock=room.clock and clock.run(room.clock, (), now),
        paused=False,
        offers=(),
        updated=now,
    )


def hint(room: Room, player: str) -> Hint:
    at, seat = own_seat(room, player)
    require_play(room, seat)
    require_allowed(room.policy.hints, "hints")
    found = GAMES[room.game].hint(room.state, at) if at in room.to_move else None
    if found is None:
        raise Refusal("not_allowed", "There are no hints here.")
    return found


def still_in(room: Room) -> list[int]:
    return [at for at, seat in room.taken() if not seat.out]


def resign(room: Room, player: str, at: int | None, now: int) -> Room:
    if at is None and len(room.seats_of(player)) > 2:  # A resend would put out a second seat.
        raise Refusal("bad_message", "You hold several seats, so name the `seat` that resigns.")
    at, seat = own_seat(room, player, at)
    require_play(room, seat)
    return _put_out(room, at, "resigned", now)


def claim(room: Room, player: str, gone: Sequence[int], now: int) -> Room:
    """Put out the first of the seats that have been gone too long."""
    at, seat = own_seat(room, player)
    require_play(room, seat)
    absent = [other for other in gone if other != at]
    if not absent:
        raise Refusal("not_allowed", "Nobody has been gone long enough.")
    return _put_out(room, absent[0], "abandoned", now)


def _put_out(room: Room, at: int, reason: Reason, now: int) -> Room:
    others = [other for other in still_in(room) if other != at]
    played = GAMES[room.game].withdraw(room.state, at) if len(others) > 1 else None
    if played is None or room.ply >= MAX_MOVES:
        return end(room, others, reason, now)
    told = Told(WITHDRAWAL, played.told.events)
    played = replace(played, move=WITHDRAWAL, told=told, reveals=True)
    seat = replace(dict(room.taken())[at], out=True)
    to_move = tuple(GAMES[room.game].to_move(played.state))
    timer = room.clock and clock.run(room.clock, to_move, now)
    after = _after_move(replace(room, offers=()), at, seat, played, to_move, timer, now)
    return continue_play(after, now, paused=True) if after.paused else after


def abort(room: Room, player: str, now: int) -> Room:
    _, seat = own_seat(room, player)
    require_allowed(room.policy.abort, "aborting")
    if room.status != "waiting":
        require_play(room, seat)
        if all(other.moved is not None or other.out for _, other in room.taken()):
            raise Refusal("not_allowed", "Everyone has moved, so it is too late to abort.")
    return end(room, (), "aborted", now)


def deadline(room: Room) -> int | None:
    """When `apply_deadline` next has something to do."""
    if room.clock is None:
        return None
    flag = clock.next_flag(room.clock)
    times = (flag and flag[0], clock.abort_at(room.clock))
    return min((time for time in times if time is not None), default=None)


def apply_deadline(room: Room, now: int) -> Room:
    """Let a flag fall, or abort for want of a first move, if the time has come."""
    time = deadline(room)
    if room.clock is None or time is None or now < time:
        return room
    flag = clock.next_flag(room.clock)
    if flag and flag[0] == time:
        return _put_out(room, flag[1], "timeout", now)
    return end(room, (), "aborted", now)


def require_restart(room: Room, player: str) -> None:
    own_seat(room, player)
    if len(room.seats_of(player)) < len(room.seats):
        raise Refusal("not_allowed", "Only someone who holds every seat may start over.")
    require_allowed(room.policy.takebacks, "starting over")
    if room.status != "over" and not GAMES[room.game].restartable(room.state):
        raise Refusal("not_allowed", "This game can't be started over while it runs.")


def restart(room: Room, player: str, now: int) -> Room:
    require_restart(room, player)
    fresh = replace(
        room,
        seats=tuple(replace(seat, moved=None, bot=0, out=False) for _, seat in room.taken()),
        clock=room.clock and clock.new_clock(clock.control_of(room.clock), len(room.seats)),
        started=None,
        moved=None,
        result=None,
        sealed=0,
        paused=False,
        rematch=None,
        began=None,
        ended=None,
    )
    return rewind(fresh, [], now)


def rewind(room: Room, kept: Sequence[LoggedMove], now: int) -> Room:
    """Go back to the position after `kept`, by playing those moves again."""
    if room.rewinds >= MAX_REWINDS:
        raise Refusal("limit_reached", f"A game may be wound back at most {MAX_REWINDS} times.")
    state, history = replayed(saved_game_of(room, kept))
    earlier = replace(
        room,
        seats=tuple(replace(seat, seq=seat.seq + 1) for _, seat in room.taken()),
        state=state,
        ply=len(kept),
        last=last_of(*history[-1]) if history else None,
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
