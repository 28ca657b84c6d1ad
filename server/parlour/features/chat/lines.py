"""A room's chat. It is a record apart, so that the room is not rewritten."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from parlour.features.rooms.room import Room, require_allowed, require_host
from parlour.phrase import phrase
from parlour.refusal import Refusal
from parlour.runtime.stored import Stored
from parlour.web.access import Identity

KEPT_LINES = 40
"""Of the players, and as many of the spectators, who could otherwise crowd them out."""
KEPT_HIDDEN = 200
NO_CHAT = phrase("This game has no chat.")


class Line(Stored, frozen=True):
    number: int
    player: str
    name: str
    text: str
    seated: bool
    time: int = 0
    member: str = ""
    bot_account: bool = False


class ChatLog(Stored, frozen=True):
    old_nodes: dict[str, Any] = {}
    old_away: dict[str, Any] = {}
    """Version 1.0 keeps presence in these two places."""
    lines: tuple[Line, ...] = ()
    hidden: tuple[int, ...] = ()
    """The highest numbers of lines that organisers have taken out, for screens that show them."""
    deleted: tuple[int, ...] = ()
    """The same for those that went with their writer's account."""
    indexed: bool = False
    """False as version 1.0 stored it, without index rows."""

    def gone(self) -> tuple[int, ...]:
        return (*self.hidden, *self.deleted)

    def last_number(self) -> int:
        return max([0, *self.gone(), *(line.number for line in self.lines[-1:])])


def say(chat: ChatLog, room: Room, who: Identity, text: str, now: int) -> ChatLog:
    require_allowed(room.policy.chat, NO_CHAT)
    if room.chat_off:
        raise Refusal("not_allowed", "The host has turned chat off.")
    seats = (*room.seats, room.invited)
    names = [seat.name for seat in seats if seat and seat.player == who.player]
    number, name = chat.last_number() + 1, names[0] if names else who.name
    line = Line(number, who.player, name, text, bool(names), now, who.member, who.role == "bot")
    alike = [old for old in chat.lines if old.seated == line.seated]
    dropped = alike[0] if len(alike) >= KEPT_LINES else None
    return replace(chat, lines=(*(old for old in chat.lines if old is not dropped), line))


def no_such_line() -> Refusal:
    return Refusal("bad_message", "That line is not in the chat, or is no longer kept.")


def hide(chat: ChatLog, number: int) -> ChatLog:
    if not 0 < number <= chat.last_number():
        raise no_such_line()
    if number in chat.gone():
        return chat
    lines = tuple(line for line in chat.lines if line.number != number)
    return replace(chat, lines=lines, hidden=_highest([*chat.hidden, number]))


def delete_all_of(chat: ChatLog, player: str) -> ChatLog:
    if not (numbers := [line.number for line in chat.lines if line.player == player]):
        return chat
    lines = tuple(line for line in chat.lines if line.player != player)
    return replace(chat, lines=lines, deleted=_highest([*chat.deleted, *numbers]))


def _highest(numbers: Collection[int]) -> tuple[int, ...]:
    return tuple(sorted(numbers)[-KEPT_HIDDEN:])


def set_chat(room: Room, player: str, is_open: bool) -> Room:
    require_host(room, player)
    require_allowed(room.policy.chat, NO_CHAT)
    return room if room.chat_off != is_open else replace(room, chat_off=not is_open)


def hears_spectators(room: Room, player: str) -> bool:
    return room.status == "over" or not room.seats_of(player)
