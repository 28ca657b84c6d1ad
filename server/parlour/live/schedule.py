"""When a room next needs the server's attention."""

from msgspec import Struct

from parlour.bots.choose import pause
from parlour.features.rooms import clock, play
from parlour.features.rooms.clock import DAY
from parlour.features.rooms.room import Room

GOLDEN_RATIO = 1.618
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
        if room.status != "playing":
            return self.keep_waiting if None in room.seats else self.keep_finished
        never_played = not room.ply and not room.rewinds and (room.local or len(room.seats) == 1)
        return self.keep_waiting if never_played else self.keep_idle


def expiry(room: Room, timing: Timing) -> int:
    keep = timing.keep(room) or RECHECK
    # Rounded up, so that most moves leave the due time as it is.
    return room.updated + keep - room.updated % (keep // 16 + 1) + keep // 16


def has_expired(room: Room, timing: Timing, now: int) -> bool:
    # A running clock will end the game, however many days a move may take.
    return bool(timing.keep(room)) and expiry(room, timing) <= now and play.deadline(room) is None


def time_in_hand(room: Room, at: int, now: int) -> float:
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
                wait = min(wait, time_in_hand(room, at, since) / 2)
            turns.append((since + int(1000 * wait), at))
    return min(turns) if turns else None


def due(room: Room, timing: Timing) -> int:
    if room.rematch and not room.rematch.ready:
        return 0
    time = play.deadline(room) or expiry(room, timing)
    turn = next_bot_turn(room)
    return min(time, turn[0]) if turn else time
