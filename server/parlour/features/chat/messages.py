from msgspec import Struct

from parlour.features.rooms.requests import RoomRequest


class Say(RoomRequest, tag="say"):
    text: str


class SetChat(RoomRequest, tag="set_chat"):
    open: bool


class ChatLine(Struct, frozen=True):
    number: int
    """Orders the lines. One may be sent again, or late."""
    player: str
    name: str
    text: str
    seated: bool


class Chat(Struct, tag="chat"):
    room: str
    lines: list[ChatLine]
