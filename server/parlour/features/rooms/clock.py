"""Game clocks. Every time is service time, in milliseconds."""

from collections.abc import Sequence

from msgspec.structs import replace

from parlour.formats.saved_game import TimeControl
from parlour.phrase import phrase
from parlour.refusal import Refusal, TechnicalRefusal
from parlour.runtime.stored import Stored

DAY = 86_400_000
FIRST_MOVE_TIME = 45_000
TIME_IS_UP = phrase("Your time has run out.")
STARTING_QUOTA, LARGEST_QUOTA = 3, 7
"""In multiples of what one move adds to the lag quota."""


class SeatClock(Stored, frozen=True):
    left: int
    quota: int
    """How much network lag may still be refunded."""
    since: int | None = None
    """When its clock started, or will start if it is held. None while the seat may not move."""
    begun: bool = False
    """Until its first move, or in a race until anyone's, a seat is not charged."""
    lag: int = 0
    """As measured at the seat's latest move."""
    best_score: int = 0
    """Where each seat has its own board: the highest that it has reached."""
    owes_first_move: bool = False
    """A rival's move has begun this clock."""

    def has_moved(self) -> bool:
        return self.begun and not self.owes_first_move


class Clock(Stored, frozen=True):
    initial: int
    increment: int
    per_move: bool
    """Days per move: each turn puts the time left back to `initial`."""
    seats: tuple[SeatClock, ...]


def new_clock(control: TimeControl, seats: int) -> Clock:
    if (control.initial is None) == (control.days is None) or (control.days and control.increment):
        raise TechnicalRefusal(
            "bad_options", "A clock has either `initial` and `increment`, or `days`."
        )
    initial = control.days * DAY if control.days else round(1000 * (control.initial or 0))
    clock = Clock(initial, round(1000 * control.increment), control.days is not None, ())
    return replace(clock, seats=(SeatClock(initial, STARTING_QUOTA * _quota_gain(clock)),) * seats)


def control_of(clock: Clock) -> TimeControl:
    if clock.per_move:
        return TimeControl(days=clock.initial // DAY)
    return TimeControl(_seconds(clock.initial), _seconds(clock.increment))


def _seconds(milliseconds: int) -> float:
    """Whole seconds are sent as integers, as they came."""
    return milliseconds / 1000 if milliseconds % 1000 else milliseconds // 1000


def run(clock: Clock, to_move: Sequence[int], now: int) -> Clock:
    """Let the clocks of `to_move` run, and stop the others."""
    seats = list(clock.seats)
    for seat, own in enumerate(seats):
        if seat in to_move and own.since is None:
            seats[seat] = replace(own, since=now)
        elif seat not in to_move and own.since is not None:
            seats[seat] = replace(own, left=max(0, own.left - _used(own, now)), since=None)
    return replace(clock, seats=tuple(seats))


def begin_race(clock: Clock, now: int) -> Clock:
    """Every running clock is charged from now on, so that nobody studies the board for free."""
    if clock.per_move or all(own.begun for own in clock.seats):
        return clock
    seats = (
        own
        if own.begun or own.since is None
        else replace(own, since=max(own.since, now), begun=True, owes_first_move=True)
        for own in clock.seats
    )
    return replace(clock, seats=tuple(seats))


def press(
    clock: Clock, seat: int, to_move: Sequence[int], now: int, lag: int, waited: int, score: int
) -> Clock:
    """`seat` has moved, and `to_move` is next.

    The increment comes when the turn passes, or when `score` is higher than it has ever been.
    The time that the move `waited` inside the server is charged to nobody.
    """
    own = clock.seats[seat]
    used = _used(own, now - waited)
    refund = min(lag, own.quota, used)
    left = own.left - used + refund
    if left <= 0:
        raise Refusal.saying("not_playing", TIME_IS_UP)
    if own.begun and (seat not in to_move or score > own.best_score):
        left = clock.initial if clock.per_move else left + clock.increment
    gain = _quota_gain(clock)
    quota = min(own.quota - refund + gain, LARGEST_QUOTA * gain)
    best = max(score, own.best_score)
    pressed = replace(
        own,
        left=left,
        quota=quota,
        since=None,
        begun=True,
        lag=lag,
        best_score=best,
        owes_first_move=False,
    )
    return run(with_own(clock, seat, pressed), to_move, now)


def flag_at(own: SeatClock) -> int | None:
    return own.since + own.left if own.begun and own.since is not None else None


def with_own(clock: Clock, at: int, own: SeatClock) -> Clock:
    return replace(clock, seats=(*clock.seats[:at], own, *clock.seats[at + 1 :]))


def set_back(clock: Clock, left: Sequence[int]) -> Clock:
    pairs = zip(clock.seats, left, strict=True)
    return replace(clock, seats=tuple(replace(own, left=time, since=None) for own, time in pairs))


def first_move_by(clock: Clock, own: SeatClock) -> int | None:
    return None if own.since is None or own.has_moved() else own.since + _time_to_move(clock, own)


def abort_at(clock: Clock) -> int | None:
    return min(filter(None, (first_move_by(clock, own) for own in clock.seats)), default=None)


def deadlines(clock: Clock) -> list[tuple[int, int]]:
    """For each running clock: when its flag falls or its first move is too late, and its seat."""
    return [
        (own.since + _time_to_move(clock, own), at)
        for at, own in enumerate(clock.seats)
        if own.since is not None
    ]


def next_deadline(clock: Clock) -> tuple[int, int] | None:
    return min(deadlines(clock), default=None)


def _time_to_move(clock: Clock, own: SeatClock) -> int:
    if own.owes_first_move:
        return min(own.left, FIRST_MOVE_TIME)
    if own.begun:
        # A flag waits for the lag that would be refunded to a move on its way.
        return own.left + min(own.lag, own.quota)
    return clock.initial if clock.per_move else FIRST_MOVE_TIME


def _used(own: SeatClock, now: int) -> int:
    # `since` is still to come if the clock is held, or if an outage has set service time back.
    return max(0, now - own.since) if own.begun and own.since is not None else 0


def _quota_gain(clock: Clock) -> int:
    return min(1000, 150 + (clock.initial + 40 * clock.increment) * 4 // 1000)
