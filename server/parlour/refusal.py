"""Why a request is turned down."""

from typing import Literal

Code = Literal[
    "bad_message",
    "hello_first",
    "rate_limited",
    "unknown_game",
    "bad_options",
    "bad_record",
    "bad_layout",
    "room_full",
    "no_such_room",
    "not_seated",
    "stale",
    "not_playing",
    "not_your_turn",
    "illegal_move",
    "not_allowed",
    "limit_reached",
    "newer_format",
    "game_failed",
    "unavailable",
]


class Refusal(Exception):
    """Nothing has changed. The message is for people, the code for programs."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
