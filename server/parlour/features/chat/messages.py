from collections.abc import Sequence

from msgspec import Struct

from parlour.features.rooms.requests import RoomRequest


class Say(RoomRequest, tag="say"):
    text: str


class SetChat(RoomRequest, tag="set_chat"):
    open: bool


class ChatLine(Struct, frozen=True, omit_defaults=True):
    number: int
    """Orders the lines. One may be sent again, or late."""
    player: str
    name: str
    text: str
    seated: bool
    time: int = 0
    """Unix time, in milliseconds. Lines that version 1.0 stored have none."""
    member: str = ""
    """A member's username."""
    bot_account: bool = False


class Chat(Struct, tag="chat", omit_defaults=True):
    room: str
    lines: list[ChatLine]
    hidden: Sequence[int] = ()
    """The numbers of lines to take off the screen."""
