"""When a room next needs the server's attention."""

from msgspec import Struct

from parlour.bots.choose import pause
from parlour.features.rooms import clock, endings
from parlour.features.rooms.clock import DAY
from parlour.features.rooms.room import Room
from parlour.runtime.kind import spread

GOLDEN_RATIO = 1.618
CHALLENGE_STANDS = 7 * DAY
RECHECK = 30 * DAY
"""How often a room that is kept for ever is looked at, in case that setting has changed."""


class Timing(Struct, frozen=True):
    """In milliseconds. A room with 0 to keep is kept for ever."""

    keep_waiting: int = DAY
    keep_idle: int = 0
    keep_finished: int = 0
    claim_after: int = 60_000
    """How long a player may be gone before the others can claim the game."""

    def keep(self, room: Room) -> int:
        if room.invited and room.status == "waiting":
            return self.keep_waiting and max(self.keep_waiting, CHALLENGE_STANDS)
        if room.status != "playing":
            return self.keep_waiting if None in room.seats else self.keep_finished
        never_played = not room.ply and not room.rewinds and (room.local or len(room.seats) == 1)
        return self.keep_waiting if never_played else self.keep_idle


def expiry_check(room_id: str, room: Room, timing: Timing, now: int) -> int:
    """When to look whether the room has expired: up to a sixteenth of its term late."""
    if keep := timing.keep(room):
        return spread(room_id, room.updated + keep, keep // 16 + 1)
    return spread(room_id, now, RECHECK)


def has_expired(room: Room, timing: Timing, now: int) -> bool:
    # A running clock will end the game, however many days a move may take.
    keep = timing.keep(room)
    return bool(keep) and room.updated + keep <= now and endings.deadline(room) is None


def thinking_time(room: Room, at: int, now: int) -> float:
    """The seconds that a bot can spend on a move and still finish the game."""
    flag = clock.flag_at(room.clock.seats[at]) if room.clock else None
    if room.clock is None or flag is None:
        return 5.0
    left = flag - now
    return max(0.0, min(left / 40 + room.clock.increment / 3, left / 4) / 1000)


def next_bot_turn(room: Room) -> tuple[int, int] | None:
    """When a bot should next start to think, and for which seat."""
    turns = []
    for at in room.to_move:
        seat = room.seats[at]
        if seat and seat.bot:
            since, wait = room.updated, pause(room.game, seat.bot)
            if len(room.to_move) > 1:
                # A bot keeps a pace of its own, and an uneven one, as people do.
                since = seat.moved or room.started or since
                wait *= 0.5 + (seat.seq + at / 3) * GOLDEN_RATIO % 1
            if room.clock:
                wait = min(wait, thinking_time(room, at, since) / 2)
            turns.append((since + int(1000 * wait), at))
    return min(turns) if turns else None
