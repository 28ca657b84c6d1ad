"""Game clocks. Every time is service time, in milliseconds."""

from collections.abc import Sequence

from msgspec.structs import replace

from parlour.formats.saved_game import TimeControl
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

DAY = 86_400_000
FIRST_MOVE_TIME = 45_000
STARTING_QUOTA, LARGEST_QUOTA = 3, 7
"""In multiples of what one move adds to the lag quota."""


class SeatClock(Stored, frozen=True):
    left: int
    quota: int
    """How much network lag may still be refunded."""
    since: int | None = None
    """When the seat came to move. None while it may not."""
    begun: bool = False
    """Until its first move a seat is not charged."""
    lag: int = 0
    """As measured at the seat's latest move."""


class Clock(Stored, frozen=True):
    initial: int
    increment: int
    per_move: bool
    """Days per move: each turn puts the time left back to `initial`."""
    seats: tuple[SeatClock, ...]


def new_clock(control: TimeControl, seats: int) -> Clock:
    if (control.initial is None) == (control.days is None) or (control.days and control.increment):
        raise Refusal("bad_options", "A clock has either `initial` and `increment`, or `days`.")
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


def press(
    clock: Clock, seat: int, to_move: Sequence[int], now: int, lag: int, waited: int
) -> Clock:
    """`seat` has moved, and `to_move` is next. The increment comes when the turn passes.

    The time that the move `waited` inside the server is charged to nobody.
    """
    own = clock.seats[seat]
    used = _used(own, now - waited)
    refund = min(lag, own.quota, used)
    left = own.left - used + refund
    if left <= 0:
        raise Refusal("not_playing", "Your time has run out.")
    if own.begun and seat not in to_move:
        left = clock.initial if clock.per_move else left + clock.increment
    gain = _quota_gain(clock)
    quota = min(own.quota - refund + gain, LARGEST_QUOTA * gain)
    pressed = replace(own, left=left, quota=quota, since=None, begun=True, lag=lag)
    seats = (*clock.seats[:seat], pressed, *clock.seats[seat + 1 :])
    return run(replace(clock, seats=seats), to_move, now)


def flag_at(own: SeatClock) -> int | None:
    return own.since + own.left if own.begun and own.since is not None else None


def abort_at(clock: Clock) -> int | None:
    waits = [own.since for own in clock.seats if not own.begun and own.since is not None]
    return min(waits) + (clock.initial if clock.per_move else FIRST_MOVE_TIME) if waits else None


def next_flag(clock: Clock) -> tuple[int, int] | None:
    """When the next flag falls, and whose. It waits for a move that may be on its way."""
    flags = [
        (time + min(own.lag, own.quota), seat)
        for seat, own in enumerate(clock.seats)
        if (time := flag_at(own)) is not None
    ]
    return min(flags, default=None)


def _used(own: SeatClock, now: int) -> int:
    # An outage sets service time back to the last heartbeat, which may be before `since`.
    return max(0, now - own.since) if own.begun and own.since is not None else 0


def _quota_gain(clock: Clock) -> int:
    return min(1000, 150 + (clock.initial + 40 * clock.increment) * 4 // 1000)
