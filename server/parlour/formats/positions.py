"""A position on its own: the option's JSON, or a line of text for Kalah and Oware."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from parlour.formats.saved_game import FORMAT, SavedGame, find_game, opening
from parlour.formats.unread import Unread
from parlour.games.registry import OTHER_NAMES
from parlour.refusal import Refusal

_GAME = r"^[ \t]*+(?:(kalah|mancala|oware|awale)[ \t]*+:?[ \t]*+)?"
_NUMBERS = r"((?:[ \t,]*+[0-9]{1,4}+){1,30}+)[ \t,]*+"
LINE = re.compile(rf"{_GAME}{_NUMBERS}/{_NUMBERS}/{_NUMBERS}/[ \t]*+([01])[ \t]*+$", re.IGNORECASE)
"""The game, seat 0's pits, seat 1's, the stores, and the seat to move."""
ATTEMPT = re.compile(
    rf"{_GAME}{_NUMBERS}/{_NUMBERS}/[ \t]*+[0-9]++[ \t,]++[0-9]++[ \t]*+(?:/.*)?$",
    re.IGNORECASE | re.MULTILINE,
)
"""Also what was meant as such a line."""


def recognises(text: str) -> bool:
    return any(_attempts(text))


def _attempts(text: str) -> Iterator[re.Match[str]]:
    """With one number between its first slashes and no game, a broken line is rather a date."""
    for attempt in ATTEMPT.finditer(text):
        if attempt[1] or not attempt[3].strip().isdigit() or LINE.match(attempt[0]):
            yield attempt


def find_games(text: str) -> Iterator[Unread]:
    for attempt in _attempts(text):
        if not (line := LINE.match(attempt[0])):
            yield _malformed
            continue
        first, second, stores, turn = (
            [int(number) for number in re.findall("[0-9]+", part)] for part in line.groups()[1:]
        )
        position = {"pits": [first, second], "stores": stores, "turn": turn[0]}
        yield from _as_games(line[1], {"position": position})


def from_json(fields: dict[str, Any]) -> list[Unread]:
    """A position, or options with one. Either may name its `game`. Empty if it is neither."""
    name = fields.pop("game", None)
    if isinstance(fields.get("position"), dict):
        return _as_games(name, fields)
    if "board" in fields or "stores" in fields or isinstance(fields.get("pits"), list):
        own = {key: fields[key] for key in ("board", "pits", "stores", "turn") if key in fields}
        return _as_games(name, {"position": own})
    return []


def _as_games(name: object, options: dict[str, Any]) -> list[Unread]:
    """Pits that suit both Kalah and Oware are given as both, for the reader to choose."""
    if name := str(name or "").strip().lower():
        games = [OTHER_NAMES.get(name, name)]
    elif "board" in options["position"]:
        games = ["reversi"]
    else:
        games = [game for game in ("kalah", "oware") if _suits(game, options)] or ["kalah"]
    return [partial(_read, game, options) for game in games]


def _suits(game: str, options: dict[str, Any]) -> bool:
    try:
        _read(game, options)
    except Refusal:
        return False
    return True


def _read(game: str, options: dict[str, Any]) -> SavedGame:
    saved = SavedGame(FORMAT, game, options, [], find_game(game).rules_version)
    opening(saved)
    return saved


def _malformed() -> SavedGame:
    raise Refusal(
        "bad_record",
        "Write both rows, the stores and the seat to move (0 or 1), as in {example}.",
        example="'kalah 0 2 1 / 4 0 1 / 7 3 / 1'",
    )
