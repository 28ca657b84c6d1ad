"""Parlour's own saved games: records as JSON."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour.formats import positions
from parlour.formats.notes import checked_line
from parlour.formats.saved_game import (
    Line,
    Result,
    SavedGame,
    check_format,
    count_seats,
    find_game,
    opening,
    up_to_date,
)
from parlour.formats.text import QUOTES, decode_text, label
from parlour.formats.unread import Unread
from parlour.games import Outcome
from parlour.refusal import Refusal
from parlour.user_text import MAX_NAME

MAX_RECORDS = 10_000
ONE_TO_A_LINE = re.compile(r"(?:\{.*\}[^\S\n]*+\n\s*+)++\{.*\}")


class _Header(Struct):
    format: int


class _Collection(Struct):
    records: list[msgspec.Raw] | None = None


def read_record(data: bytes) -> SavedGame:
    """One saved game, checked by playing it through. Raises Refusal."""
    return _read(decode_text(data).encode())


def find_games(text: str) -> list[Unread]:
    """A record or a position, a list or lines of them, or an answer of `POST /api/records`."""
    if '"' not in text:
        text = re.sub(f"[{QUOTES}]", '"', text)
    if ONE_TO_A_LINE.fullmatch(text):
        text = "[{}]".format(",".join(filter(str.strip, text.split("\n"))))
    data = text.encode()
    found = _decode(data, list[msgspec.Raw] | _Collection)
    entries = found.records if isinstance(found, _Collection) else found
    if entries is None:
        return _games_of(data)
    if len(entries) > MAX_RECORDS:
        raise Refusal(
            "bad_record", "A JSON file may hold up to {most, number} games.", most=MAX_RECORDS
        )
    return [game for entry in entries for game in _games_of(bytes(entry))]


def _games_of(data: bytes) -> list[Unread]:
    if b'"format"' not in data:
        with suppress(Refusal):
            if games := positions.from_json(_decode(data, dict[str, Any])):
                return games
    return [partial(_read, data)]


def _decode(data: bytes, shape: Any) -> Any:
    """A file that has been through another program may have 1.0 or "1" for 1."""
    try:
        return msgspec.json.Decoder(shape, strict=False, float_hook=_number).decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(
            "bad_record", "This is not a saved game: {detail}.", detail=label(str(error), 200)
        ) from None


def _number(text: str) -> float:
    return int(number) if (number := float(text)).is_integer() and abs(number) < 2**53 else number


def _read(data: bytes) -> SavedGame:
    # A newer format may have another shape, and should be told as newer, not as damaged.
    check_format(_decode(data, _Header).format)
    written: SavedGame = _decode(data, SavedGame)
    written = replace(written, game=written.game.strip().lower())
    record = up_to_date(written)

    game = find_game(record.game)
    main, state = checked_line(written, Line(written.moves, written.notes), opening(record))
    seats = count_seats(game, record.seats)
    return replace(
        record,
        moves=main.moves,
        notes=main.notes,
        result=_result(record.result, game.outcome(state), seats),
        players=tuple(label(name, MAX_NAME) for name in record.players[:seats]),
        event=label(record.event),
        date=label(record.date),
    )


def _result(claimed: Result | None, outcome: Outcome | None, seats: int) -> Result | None:
    """The moves decide. Only a game that was cut short is taken at its word."""
    if outcome:
        return Result(outcome.winners, outcome.scores, "finished")
    if not claimed or claimed.reason == "finished":
        return None
    if len(claimed.scores) > seats or not set(claimed.winners) <= set(range(seats)):
        raise Refusal("bad_record", "The result names a seat that this game doesn't have.")
    return replace(claimed, winners=tuple(sorted(set(claimed.winners))))
