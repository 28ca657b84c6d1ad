"""What a chat app shows for a room's link."""

import re
from unicodedata import bidirectional

from parlour.features.catalogue.pages import game_preview
from parlour.features.rooms.clock import control_of
from parlour.features.rooms.room import Room, Seat
from parlour.games.registry import GAMES
from parlour.phrase import Phrase, extracted, joined, phrase
from parlour.user_text import is_blank
from parlour.web.links import Preview

GUEST = phrase("Guest")
AT_SIGNS = re.compile("[@\uff20\ufe6b]")
"""A preview has no badges, so it keeps this sign for usernames."""


def preview_of(room: Room) -> Preview:
    game = GAMES[room.game]
    name = extracted(game.name)
    if room.status == "waiting":
        host = room.seats[room.host]
        title = phrase("You are invited to play {game}", game=name)
        if host and _name(host) != GUEST:
            title = phrase("{host} invites you to play {game}", host=_name(host), game=name)
        offer = _invitation(room)
    else:
        players = [_name(seat) for _, seat in room.taken()]
        title = phrase("{game}: {players}", game=name, players=players)
        is_over = room.status == "over"
        offer = phrase("Replay the game move by move." if is_over else "Watch the game live.")
    return game_preview(game, title, joined([*_clock(room), offer, *_members(room)]))


def _invitation(room: Room) -> Phrase:
    if room.invited:
        return phrase("That seat is kept for someone else. You can watch.")
    if room.rated:
        return phrase("Sign in to take a seat in this rated game.")
    return phrase("Take a seat. Nobody needs to sign up.")


def _members(room: Room) -> list[Phrase]:
    """One sentence, or none. No guest's text comes near it, unlike the title."""
    members = dict.fromkeys(seat.member for _, seat in room.taken() if seat.member)
    usernames = [_isolated(f"@{member}") for member in members]
    return [phrase("Members: {usernames}.", usernames=usernames)] if usernames else []


def _name(seat: Seat) -> Phrase | str:
    name = AT_SIGNS.sub("", seat.name).strip()
    if seat.member:
        name, username = _isolated(name), _isolated(f"@{seat.member}")
        if seat.bot_account:
            return phrase("{name} (bot {username})", name=name, username=username)
        return phrase("{name} ({username})", name=name, username=username)
    if is_blank(name) or name == GUEST.message:
        return GUEST
    for computer in (phrase("Computer {level}", level=seat.bot), phrase("Computer")):
        if seat.bot and seat.name == computer.message:
            return computer
    return _isolated(name)


def _isolated(name: str) -> str:
    """So that a right-to-left name can't reorder the words around it."""
    is_right_to_left = any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if is_right_to_left else name


def _clock(room: Room) -> list[Phrase]:
    """One sentence, or none."""
    if not room.clock:
        return []
    control = control_of(room.clock)
    if control.initial is None:
        days = control.days
        return [phrase("A move may take {days, plural, one {a day} other {# days}}.", days=days)]
    increment = f"{control.increment:g}"
    if control.initial % 60:
        seconds = f"{control.initial:g}"
        return [
            phrase("The clock is {seconds}s+{increment}.", seconds=seconds, increment=increment)
        ]
    minutes = f"{control.initial / 60:g}"
    return [phrase("The clock is {minutes}+{increment}.", minutes=minutes, increment=increment)]
