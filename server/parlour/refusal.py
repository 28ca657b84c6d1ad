"""Why a request is turned down."""

from typing import Literal

from parlour.phrase import Phrase, phrase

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
    "name_taken",
    "bad_credentials",
    "signed_out",
    "banned",
    "members_only",
    "no_such_member",
    "no_such_tournament",
]


class Refusal(Exception):
    """Nothing has changed. The code is for programs, and the rest is a `phrase` for people."""

    def __init__(self, code: Code, message: str, **params: object) -> None:
        self.code = code
        self.phrase = phrase(message, **params)
        super().__init__(code, self.message)

    @staticmethod
    def saying(code: Code, why: Phrase) -> "Refusal":
        refusal = Refusal(code, why.message)
        refusal.phrase = why
        return refusal

    @property
    def message(self) -> str:
        return self.phrase.message


class TechnicalRefusal(Refusal):
    """Only a programmer or the host can meet it, so it is not translated."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.phrase = Phrase(message)
