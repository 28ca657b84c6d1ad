"""A room's chat. It is a record apart, so that the room is not rewritten."""

from typing import Any

from msgspec.structs import replace

from parlour.features.rooms.room import Room, require_host
from parlour.phrase import phrase
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored

KEPT_LINES = 40
"""Of the players, and as many of the spectators, who could otherwise crowd them out."""
NO_CHAT = phrase("This game has no chat.")


class Line(Stored, frozen=True):
    number: int
    player: str
    name: str
    text: str
    seated: bool


class ChatLog(Stored, frozen=True):
    unused_nodes: dict[str, Any] = {}
    unused_away: dict[str, Any] = {}
    """Format 1 has presence in these two places."""
    lines: tuple[Line, ...] = ()


def say(chat: ChatLog, room: Room, player: str, name: str, text: str) -> ChatLog:
    if not room.policy.chat:
        raise Refusal.saying("not_allowed", NO_CHAT)
    if room.chat_off:
        raise Refusal("not_allowed", "The host has turned chat off.")
    names = [seat.name for _, seat in room.taken() if seat.player == player]
    number = chat.lines[-1].number + 1 if chat.lines else 1
    line = Line(number, player, names[0] if names else name, text, seated=bool(names))
    alike = [old for old in chat.lines if old.seated == line.seated]
    dropped = alike[0] if len(alike) >= KEPT_LINES else None
    return replace(chat, lines=(*(old for old in chat.lines if old is not dropped), line))


def set_chat(room: Room, player: str, is_open: bool) -> Room:
    require_host(room, player)
    if not room.policy.chat:
        raise Refusal.saying("not_allowed", NO_CHAT)
    return room if room.chat_off != is_open else replace(room, chat_off=not is_open)


def hears_spectators(room: Room, player: str) -> bool:
    return room.status == "over" or not room.seats_of(player)
