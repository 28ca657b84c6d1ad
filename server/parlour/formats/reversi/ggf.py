"""GGF, the format of the Generic Game Server: `(;KEY[value]KEY[value];)` for each game."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from msgspec import ValidationError, convert
from msgspec.structs import replace

from parlour.formats.reversi import sgf
from parlour.formats.reversi.boards import read_board
from parlour.formats.reversi.moves import (
    ANOTHER_BOARD,
    KOMI,
    PASSES,
    cut_short,
    first_state,
    iso_date,
    play,
    to_record,
)
from parlour.formats.saved_game import Reason, Result, SavedGame, TimeControl
from parlour.formats.text import PLAIN, label
from parlour.formats.unread import Unread
from parlour.games.positions import BoardPosition
from parlour.games.reversi import State
from parlour.refusal import Refusal

# A value may hold ";)". A game that was cut off ends at the next "(;", which spares the next game.
GAME = re.compile(r"\(;((?:[^\[;(]++|\[(?:[^\](]++|\((?!;))*+\]?|;(?!\))|\((?!;))*+)(;\))?")
FIELD = re.compile(r"(?<![A-Za-z])([A-Za-z]++)\s*+\[([^\]]*+)\]?")
SOME_GAME = re.compile(r"\(;\s*+[A-Za-z]{1,2}\s*+\[")
DURATION = r"((?:[0-9]{1,5}:){0,2}[0-9]{1,5}(?:\.[0-9]{1,3})?)"
CLOCK = re.compile(rf"{DURATION}(?:/{DURATION}?(?:/.*)?)?")
"""The time, the increment, and a grace period that Parlour doesn't have."""
SEATS = {"B": 0, "W": 1}
REASONS: dict[str, Reason] = {"r": "resigned", "t": "timeout", "s": "agreed"}


def recognises(text: str) -> bool:
    return bool(SOME_GAME.search(text))


def find_games(text: str) -> Iterator[Unread]:
    return (partial(_read, game[1], closed=bool(game[2])) for game in GAME.finditer(text))


def _read(text: str, closed: bool) -> SavedGame:
    fields: dict[str, str] = {}
    seats, squares = [], []
    for field in FIELD.finditer(text):
        key, value = field[1].upper(), field[2].strip()
        if key not in SEATS:
            fields[key] = value
        elif (square := value.translate(PLAIN).partition("/")[0].strip().lower()) not in PASSES:
            seats.append(SEATS[key])
            squares.append(square)
    if fields.get("GM", "").isdigit():
        return sgf.read(f"(;{text}{';)' * closed}")
    _check_standard(fields)
    start = _start(fields)
    moves, state = play(squares, seats, first_state(start))
    if not closed:
        raise Refusal(
            "bad_record",
            "It is cut off after move {number}, with no closing {end}.",
            number=len(moves),
            end="';)'",
        )
    players = (fields.get("PB", ""), fields.get("PW", ""))
    date, result = _date(fields.get("DT", "")), _cut_short(fields.get("RE", ""), state)
    saved = to_record(moves, state, players, fields.get("PC", ""), date, result, start)
    return replace(saved, clock=_clock(fields.get("TI", "")))


def _check_standard(fields: dict[str, str]) -> None:
    game = fields.get("GM", "Othello")
    if game.lower() not in ("othello", "reversi"):
        raise Refusal(
            "bad_record", "It is a game of {name}, not of Reversi.", name=repr(label(game, 40))
        )
    kind = fields.get("TY", "8").lower()
    sizes = [re.search(r"\d+", text) for text in (kind, fields.get("BO", ""))]
    if any(size and size[0] != "8" for size in sizes):
        raise Refusal.saying("bad_record", ANOTHER_BOARD)
    if "a" in kind:
        raise Refusal("bad_record", "It is a game of anti-Reversi, where the fewer discs win.")
    if re.search("[1-9]", fields.get("KM", "")):
        raise Refusal.saying("bad_record", KOMI)


def _start(fields: dict[str, str]) -> BoardPosition | None:
    if board := fields.get("BO"):
        return read_board(board.removeprefix("8"))
    if "r" in fields.get("TY", "").lower():
        raise Refusal("bad_record", "It begins from a random position, which the file leaves out.")
    return None


def _cut_short(result: str, state: State) -> Result | None:
    """Black's margin, and how the game ended if not on the board."""
    match = re.fullmatch(r"([-+]?\d+(?:\.\d*)?):([rts])", result.lower())
    if not match:
        return None
    margin = float(match[1])
    winners = (0,) if margin > 0 else (1,) if margin < 0 else (0, 1)
    return cut_short(state, winners, REASONS[match[2]])


def _date(text: str) -> str:
    if re.fullmatch(r"[0-9]{9,10}", text):
        return datetime.fromtimestamp(int(text), UTC).date().isoformat()
    return iso_date(text)


def _clock(text: str) -> TimeControl | None:
    """None for a clock that no room could have."""
    if not (clock := CLOCK.fullmatch(text)):
        return None
    try:
        return convert(
            {"initial": _seconds(clock[1]), "increment": _seconds(clock[2])}, TimeControl
        )
    except ValidationError:
        return None


def _seconds(duration: str | None) -> float:
    parts = reversed((duration or "0").split(":"))
    return sum(float(part) * 60.0**place for place, part in enumerate(parts))
