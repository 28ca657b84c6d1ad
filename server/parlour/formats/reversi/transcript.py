"""Plain transcripts, such as `F5D6C3`: a game to a line, or one wrapped over several."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NoReturn

from parlour.formats.reversi.moves import REVERSI, START, play, to_record, written_moves
from parlour.formats.saved_game import SavedGame
from parlour.formats.unread import Unread
from parlour.refusal import Refusal

LONGEST_GAME = 60
OPENINGS = REVERSI.legal(START, 0)
LINES = re.compile(r"^[^\S\n]*+(?![#%]|//)(\S.*)", re.MULTILINE)
MOVES_FIRST = re.compile(r"(?:(\d{1,3})[.):\s]++)?[a-z]\d", re.IGNORECASE)
SOME_GAME = re.compile(
    r"^[^\S\n]*+(?:1[.):\s]++)?[a-h][1-8](?:[a-h][1-8]|\W|$)", re.IGNORECASE | re.MULTILINE
)


def recognises(text: str) -> bool:
    return bool(SOME_GAME.search(text))


def find_games(text: str) -> Iterator[Unread]:
    game: list[str] = []
    for match in LINES.finditer(text):
        line = match[1]
        squares = list(islice(written_moves(line), LONGEST_GAME + 1))
        if not squares:
            continue
        moves_first = MOVES_FIRST.match(line)
        if game and not (moves_first and _continues(game, squares, moves_first[1])):
            yield partial(_read, "\n".join(game))
            game = []
        if moves_first:
            game += squares
        else:
            yield partial(_not_squares, line[:20])
    if game:
        yield partial(_read, "\n".join(game))


def _continues(game: list[str], line: list[str], number: str | None) -> bool:
    """Whether a line goes on with the game so far. No square is played twice in one game."""
    if len(game) > LONGEST_GAME:
        return False
    if number:
        return int(number) > 1
    repeated = len(set(game).intersection(line))
    if line[0] not in OPENINGS:
        return repeated <= len(line) // 2 or len(line) == 1
    if repeated or not _is_legal([*game, *line[:2]]):
        return False
    return _is_legal([*game, *line]) or not _is_legal(line)


def _is_legal(squares: list[str]) -> bool:
    try:
        play(squares)
    except Refusal:
        return False
    return True


def _not_squares(start: str) -> NoReturn:
    raise Refusal(
        "bad_record", "The line that begins {start} is not a list of squares.", start=repr(start)
    )


def _read(squares: str) -> SavedGame:
    return to_record(*play(squares.split("\n")))
