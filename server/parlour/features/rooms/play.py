"""Moves and hints, and how play goes on or ends after a change."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from parlour.features.rooms import clock
from parlour.features.rooms.log import last_of
from parlour.features.rooms.room import (
    Declined,
    Room,
    Seat,
    StoredResult,
    own_seat,
    require_allowed,
    require_play,
)
from parlour.formats.saved_game import MAX_MOVES, Reason
from parlour.games import Hint, IllegalMove, Played
from parlour.games.additions import has_own_boards
from parlour.games.registry import GAMES
from parlour.phrase import phrase
from parlour.refusal import Refusal, TechnicalRefusal


def mover(room: Room, player: str, at: int | None, seq: int) -> tuple[int, Seat]:
    """The seat that a move is for, if it may move now."""
    if at is None and room.local and len(room.seats) > 1 and room.seats_of(player):
        raise TechnicalRefusal(
            "bad_message", "You hold several seats, so a move must name its `seat`."
        )
    at, seat = own_seat(room, player, at)
    if seq != seat.seq:
        raise Refusal("stale", "The game has moved on since that move was made.")
    if at not in room.to_move:
        require_play(room, seat)
        if room.paused:
            raise Refusal("not_playing", "The game is paused.")
        if room.clock and not room.clock.seats[at].left:
            raise Refusal.saying("not_playing", clock.TIME_IS_UP)
        raise Refusal("not_your_turn", "It is not your turn.")
    # Each seat has its own share, so that nobody can use up a rival's by undoing and redoing.
    if (seq - seat.first_seq) * len(room.seats) >= MAX_MOVES or room.ply >= MAX_MOVES:
        raise Refusal(
            "limit_reached", "You have used your share of a game's {most} moves.", most=MAX_MOVES
        )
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
    game, timer = GAMES[room.game], room.clock
    try:
        played = game.play(room.state, at, text.strip().lower())
    except IllegalMove as error:
        raise Refusal.saying("illegal_move", error.phrase) from None
    to_move = seats_to_move(room, played.state) if timer else tuple(game.to_move(played.state))
    if timer:
        scores = game.scores(played.state) if has_own_boards(game) else None
        if room.is_race():
            timer = clock.begin_race(timer, now)
        timer = clock.press(timer, at, to_move, now, lag, waited, scores[at] if scores else 0)
    return after_move(room, at, replace(seat, seq=seq + 1, moved=now), played, to_move, timer, now)


def seats_to_move(room: Room, state: Any) -> tuple[int, ...]:
    """Those whom the game lets move, less any racers whose time is up."""
    game = GAMES[room.game]
    if room.clock and has_own_boards(game):
        return tuple(at for at in game.to_move(state) if room.clock.seats[at].left)
    return tuple(game.to_move(state))


def after_move(
    room: Room,
    at: int,
    seat: Seat,
    played: Played[Any],
    to_move: tuple[int, ...],
    timer: clock.Clock | None,
    now: int,
) -> Room:
    if room.offers or room.last_declined:
        room = _answer_by_moving(room, at)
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
        sealed=room.ply + 1 if played.reveals else room.sealed,
    )
    if to_move:
        return room
    if outcome := GAMES[room.game].outcome(played.state):
        return end(room, outcome.winners, "finished", now, outcome.scores)
    return end_race(room, now)


def _answer_by_moving(room: Room, at: int) -> Room:
    """A move declines what its seat had not agreed to, and overtakes any takeback."""
    kept = tuple(offer for offer in room.offers if at in offer.seats and offer.kind != "takeback")
    kind = room.offer_awaiting(at)
    return replace(room, offers=kept, last_declined=Declined(kind, at) if kind else None)


def _paused_for(room: Room, now: int) -> int:
    """With the pause that ends now, if there is one."""
    if room.paused_at is None or room.started is None:
        return room.paused_for
    return room.paused_for + max(0, now - room.paused_at)


def continue_play(room: Room, now: int, *, paused: bool = False) -> Room:
    """Put the room in play from its State, with every running clock started afresh."""
    stopped = replace(room, clock=room.clock and clock.run(room.clock, (), now))
    to_move = () if paused else seats_to_move(stopped, room.state)
    room = replace(
        stopped,
        status="playing",
        to_move=to_move,
        clock=stopped.clock and clock.run(stopped.clock, to_move, now),
        paused=paused,
        paused_at=now if paused else None,
        paused_for=_paused_for(room, now),
        updated=now,
        resumed=now,
    )
    return room if to_move or paused else end_race(room, now)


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
        paused_at=None,
        paused_for=_paused_for(room, now),
        offers=(),
        updated=now,
    )


def end_race(room: Room, now: int, reason: Reason = "timeout") -> Room:
    """Nobody races on, though not all have come to the game's own end. The highest score wins."""
    scores = GAMES[room.game].scores(room.state) or [0] * len(room.seats)
    best = max(scores[at] for at in room.still_in())
    winners = [at for at in room.still_in() if scores[at] == best] if room.is_race() else []
    return end(room, winners, reason, now)


def hint(room: Room, player: str) -> Hint:
    at, seat = own_seat(room, player)
    require_play(room, seat)
    require_allowed(room.policy.hints, phrase("This game is played without hints."))
    found = GAMES[room.game].hint(room.state, at) if at in room.to_move else None
    if found is None:
        raise Refusal("not_allowed", "There are no hints here.")
    return found


def count_hint(room: Room, player: str) -> Room:
    """So that rivals see it."""
    at, seat = own_seat(room, player)
    return room.with_seat(at, replace(seat, hints=seat.hints + 1))
