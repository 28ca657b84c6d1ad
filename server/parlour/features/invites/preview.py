"""What a chat app shows for a room's link."""

from unicodedata import bidirectional

from parlour.features.catalogue.pages import picture_of
from parlour.features.rooms.clock import control_of
from parlour.features.rooms.room import Room, Seat
from parlour.games.registry import GAMES
from parlour.user_text import is_blank
from parlour.web.links import Preview


def preview_of(room: Room) -> Preview:
    game, picture = GAMES[room.game].name, picture_of(room.game)
    if room.status == "waiting":
        host = room.seats[room.host]
        title = f"You are invited to play {game}"
        if host and (name := _name(host)) != "Guest":
            title = f"{name} invites you to play {game}"
        return Preview(title, f"{_clock(room)}Take a seat. Nobody needs to sign up.", picture)
    players = ", ".join(_name(seat) for _, seat in room.taken())
    offer = "Replay the game move by move." if room.status == "over" else "Watch the game live."
    return Preview(f"{game}: {players}", f"{_clock(room)}{offer}", picture)


def _name(seat: Seat) -> str:
    if is_blank(seat.name):
        return "Guest"
    # Isolated, a right-to-left name can't reorder the words around it.
    is_right_to_left = any(bidirectional(letter) in ("R", "AL") for letter in seat.name)
    return f"\u2068{seat.name}\u2069" if is_right_to_left else seat.name


def _clock(room: Room) -> str:
    """A sentence and the space after it, or nothing."""
    if not room.clock:
        return ""
    control = control_of(room.clock)
    if control.initial is None:
        one_day = control.days == 1
        return "A move may take a day. " if one_day else f"A move may take {control.days} days. "
    start = f"{control.initial:g}s" if control.initial % 60 else f"{control.initial / 60:g}"
    return f"The clock is {start}+{control.increment:g}. "
