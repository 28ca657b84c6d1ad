"""The ways in which a game is cut short, or goes on without a seat."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from parlour.features.rooms import clock
from parlour.features.rooms.messages import Departure
from parlour.features.rooms.pauses import pause_or_resume_if_agreed
from parlour.features.rooms.play import after_move, continue_play, end, end_race, seats_to_move
from parlour.features.rooms.room import Room, own_seat, require_allowed, require_play
from parlour.formats.saved_game import MAX_MOVES, WITHDRAWAL, Reason
from parlour.games import Told
from parlour.games.registry import GAMES
from parlour.phrase import phrase
from parlour.refusal import Refusal, TechnicalRefusal


def resign(
    room: Room, player: str, at: int | None, now: int, absent: Container[str] | None = None
) -> Room:
    """Unless it is known who is `absent`, no clock is resumed for anyone."""
    if at is None and len(room.seats_of(player)) > 2:  # A resend would put out a second seat.
        raise TechnicalRefusal(
            "bad_message", "You hold several seats, so name the `seat` that resigns."
        )
    at, seat = own_seat(room, player, at)
    require_play(room, seat)
    if absent is None:
        absent = {other.player for _, other in room.taken()}
    return _put_out(_departed(room, [at], "resignation"), at, "resigned", now, absent)


def claim(
    room: Room,
    player: str,
    gone: Sequence[int],
    now: int,
    named: int | None = None,
    absent: Container[str] = (),
) -> Room:
    """Put out the `named` seat, or the first, of those that have been gone too long."""
    at, seat = own_seat(room, player)
    require_play(room, seat)
    claimable = [other for other in gone if other != at and other in room.still_in()]
    chosen = [other for other in claimable if named in (None, other)]
    if not chosen:
        raise Refusal("not_allowed", "Nobody has been gone long enough.")
    how: Departure = "no_answer" if room.paused else "absence"
    if not (_everyone_has_moved(room) or _race_goes_on(room, without=chosen[0])):
        return end(_departed(room, claimable, how), (), "aborted", now)
    if room.is_race() and set(seats_to_move(room, room.state)) <= set(claimable):
        # The claimant has finished too, and may be behind.
        return end_race(_departed(room, claimable, how), now, "abandoned")
    return _put_out(_departed(room, chosen[:1], how), chosen[0], "abandoned", now, absent)


def abort(room: Room, player: str, now: int) -> Room:
    """In a room that is not yet full, anyone but the host only gives up their seat."""
    at, seat = own_seat(room, player)
    require_allowed(room.policy.abort, phrase("This game is played without aborting."))
    if room.status == "waiting" and at != room.host:
        return room.with_seat(at, None)
    if room.status != "waiting":
        require_play(room, seat)
        if _everyone_has_moved(room):
            raise Refusal("not_allowed", "Everyone has moved, so it is too late to abort.")
        if _race_goes_on(room):
            raise Refusal("not_allowed", "The race is under way, so it is too late to abort.")
    return end(_departed(room, [at], "abort"), (), "aborted", now)


def decline_challenge(room: Room, player: str, now: int) -> Room:
    if room.invited is None or room.invited.player != player:
        raise Refusal("not_allowed", "No challenge awaits your answer in this room.")
    return room if room.result else replace(end(room, (), "aborted", now), declined=True)


def _departed(room: Room, seats: Sequence[int], how: Departure) -> Room:
    for at, seat in room.taken():
        if at in seats:
            room = room.with_seat(at, replace(seat, departure=how))
    return room


def _everyone_has_moved(room: Room) -> bool:
    return all(seat.moved is not None or seat.out for _, seat in room.taken())


def _race_goes_on(room: Room, without: int | None = None) -> bool:
    """Two who have begun to race keep their race if another never moves, unless both are computers.

    One of them must stay in it, or someone who has never moved would win. And where the game can't
    go on without a seat, several would share a win that nobody has earned.
    """
    begun = {at: seat for at, seat in room.taken() if seat.moved is not None}
    still_in, withdraw = room.still_in(), GAMES[room.game].withdraw
    return (
        room.is_race()
        and len(begun) > 1
        and any(seat.is_person() for seat in begun.values())
        and any(at in begun and at != without for at in still_in)
        and (len(still_in) == 2 or all(at in begun or withdraw(room.state, at) for at in still_in))
    )


def deadline(room: Room) -> tuple[int, int] | None:
    """When `apply_deadline` next has something to do, and for which seat."""
    return clock.next_deadline(room.clock) if room.clock else None


def require_time_left(room: Room, player: str, now: int) -> None:
    """A flag is stored a moment after it falls, and its player must gain nothing from that."""
    for at in room.seats_of(player):
        if room.clock and (flag := clock.flag_at(room.clock.seats[at])) and flag <= now:
            raise Refusal.saying("not_playing", clock.TIME_IS_UP)


def apply_deadline(room: Room, now: int, only_for: int | None = None) -> Room:
    """Let a flag fall, or abort for want of a first move, if the time has come."""
    time, at = deadline(room) or (now + 1, 0)
    if room.clock is None or now < time or only_for not in (None, at):
        return room
    if not room.clock.seats[at].has_moved():
        if _race_goes_on(room):
            return _put_out(_departed(room, [at], "no_first_move"), at, "abandoned", now)
        owing = [seat for seat in room.to_move if not room.clock.seats[seat].has_moved()]
        late = [seat for due, seat in clock.deadlines(room.clock) if seat in owing and due <= now]
        return end(_departed(room, late, "no_first_move"), (), "aborted", now)
    if not room.is_race():
        return _put_out(_departed(room, [at], "timeout"), at, "timeout", now)
    # A racer whose time is up has finished, and keeps what they have scored.
    to_move = tuple(other for other in room.to_move if other != at)
    room = replace(room, to_move=to_move, clock=clock.run(room.clock, to_move, now))
    return room if to_move else end_race(room, now)


def _put_out(room: Room, at: int, reason: Reason, now: int, absent: Container[str] = ()) -> Room:
    others = [other for other in room.still_in() if other != at]
    played = GAMES[room.game].withdraw(room.state, at) if len(others) > 1 else None
    if played is None or room.ply >= MAX_MOVES:
        return end(room, others, reason, now)
    told = Told(WITHDRAWAL, played.told.events)
    played = replace(played, move=WITHDRAWAL, told=told, reveals=True)
    seat = replace(dict(room.taken())[at], out=True)
    to_move = seats_to_move(room, played.state)
    timer = room.clock and clock.run(room.clock, to_move, now)
    after = after_move(replace(room, offers=()), at, seat, played, to_move, timer, now)
    if not after.paused:
        return after
    # An offer to resume goes on standing, and may have waited only for this seat.
    resume = room.offer("resume")
    after = continue_play(replace(after, offers=(resume,) if resume else ()), now, paused=True)
    return pause_or_resume_if_agreed(after, now, absent)
