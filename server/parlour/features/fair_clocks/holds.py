"""Holding a running clock. A held clock has a `since` that is still to come."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from parlour.features.rooms.clock import SeatClock, run
from parlour.features.rooms.room import Room

LAST_SECOND = 1000


class NodeLost(NamedTuple):
    """A span that leaves the mover a second at least.

    Their node may have owed them time that only it knew of, or have had their move in its queue.
    """

    start: int
    end: int


def hold(room: Room, seats: Sequence[int], spans: Iterable[tuple[int, int]]) -> Room:
    """Those seats are not charged for those spans. Doing it again changes nothing."""
    for span in sorted(spans):
        room = _changed(room, {at: _held(own, span) for at, own in _running(room, seats)})
    return room


def release(room: Room, seats: Sequence[int], now: int) -> Room:
    """Their player is back, so any hold ends."""
    held = {at: own for at, own in _running(room, seats) if own.since and own.since > now}
    return _changed(room, {at: replace(own, since=now) for at, own in held.items()})


def refund_pause(room: Room, before: Room, at: int, spans: Iterable[tuple[int, int]]) -> Room:
    """Seat `at` gets back those spans of the turn that ran in `before`, and that `room` has paused.

    Doing it again changes nothing, and nor does doing it after the game has gone on.
    """
    paused_at = room.paused_at
    turn, paused_turn = ((one.ply, one.rewinds, one.paused_for) for one in (before, room))
    if paused_at is None or turn != paused_turn or not _running(before, [at]):
        return room
    held = hold(before, [at], [span for span in spans if span[0] < paused_at])
    assert held.clock
    assert room.clock
    own, fair = room.clock.seats[at], run(held.clock, (), paused_at).seats[at]
    return _changed(room, {at: replace(own, left=max(own.left, fair.left))})


def running_since(room: Room) -> int | None:
    starts = (own.since for own in room.clock.seats if own.since is not None) if room.clock else ()
    return min(starts, default=None)


def _running(room: Room, seats: Sequence[int]) -> list[tuple[int, SeatClock]]:
    clocks = room.clock.seats if room.clock and not room.clock.per_move else ()
    return [(at, own) for at, own in enumerate(clocks) if at in seats and own.since is not None]


def _held(own: SeatClock, span: tuple[int, int]) -> SeatClock:
    start, end = span
    assert own.since is not None
    if end <= own.since:
        return own
    used = max(0, start - own.since) if own.begun else 0
    if isinstance(span, NodeLost):
        used = min(used, max(0, own.left - LAST_SECOND))
    # Otherwise, time that ran out before `start` is not given back.
    return replace(own, left=own.left - used, since=end) if used < own.left else own


def _changed(room: Room, clocks: dict[int, SeatClock]) -> Room:
    if room.clock is None:
        return room
    seats = tuple(clocks.get(at, own) for at, own in enumerate(room.clock.seats))
    return (
        room if seats == room.clock.seats else replace(room, clock=replace(room.clock, seats=seats))
    )
