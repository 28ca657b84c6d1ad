"""Plain transcripts, such as `F5D6C3`, with any titles, names and positions around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import NoReturn

from parlour.formats.reversi import boards
from parlour.formats.reversi.endings import Ending, ending_in, result_of, without_resignation
from parlour.formats.reversi.moves import (
    MARK,
    REVERSI,
    START,
    WORDS,
    first_state,
    play,
    to_record,
    written_moves,
)
from parlour.formats.saved_game import SavedGame
from parlour.formats.text import MAX_LABEL, PLAIN, QUOTES
from parlour.formats.unread import Unread
from parlour.refusal import Refusal

LONGEST_GAME = 62
"""From a position with two discs."""
MOST_TITLES = 4
OPENINGS = REVERSI.legal(START, 0)
LINES = re.compile(r"^[^\S\n]*+(?![#%]|//)(\S.*)", re.MULTILINE)
_FILLER = rf"(?:[-+]\d++\.\d++|{MARK}|[-.,;`{QUOTES}\s]|\*\*|@@|pass|p[as])*+"
MOVES_FIRST = re.compile(rf"{_FILLER}(?:(\d{{1,3}})[.):\s]++{_FILLER})?[a-z]\d", re.IGNORECASE)
SOME_GAME = re.compile(
    r"^[^\S\n]*+(?:1[.):\s]++)?[a-h][1-8](?:[a-h][1-8]|\W|$)", re.IGNORECASE | re.MULTILINE
)
SQUARE = re.compile(r"[a-h][1-8]", re.IGNORECASE)
_RUN = r"(?:[a-h][1-8][-,; \t]{0,3}+(?:\d{1,2}\. ?)?){3}"
RUN = re.compile(_RUN, re.IGNORECASE)
GAME_WITHIN = re.compile(rf"(?<!\w)(?:1\. ?)?(?={'|'.join(OPENINGS)}){_RUN}", re.IGNORECASE)
SCORE = r"[\d/½]++ ?[-–:] ?[\d/½]++"
PLAYERS = re.compile(
    rf"([^\W\d][^\d:]*?) (?:[-–—]|vs?\.?|{SCORE}) ([^\W\d][^\d:]*?)[ ,:]*(?:\(?{SCORE}\)?)?",
    re.IGNORECASE,
)
SIDE_NAMED = re.compile(r"(black|white) ?[:=] ?(.+)", re.IGNORECASE)


@dataclass
class _Game:
    titles: list[str]
    board: str = ""
    squares: list[str] = field(default_factory=list)
    ending: Ending | None = None

    def unread(self) -> Unread:
        squares = "\n".join(self.squares)
        return partial(_read, squares, self.board, self.titles, self.ending)


def recognises(text: str) -> bool:
    text = boards.without_coordinates(text.translate(PLAIN))
    return any(form.search(text) for form in (SOME_GAME, GAME_WITHIN, boards.SOME_BOARD))


def find_games(text: str) -> Iterator[Unread]:
    """A title belongs to the game below it, or at the end of the text to the last game."""
    game: _Game | None = None
    titles: list[str] = []
    for board, line in _lines(boards.without_coordinates(text.translate(PLAIN))):
        if board is not None:
            yield from [game.unread()] if game else ()
            game, titles = _Game(titles, board), []
        before, moves, after = _parts(line, game, follows_board=board is not None)
        titles = [*titles, *filter(is_title, [before])][-MOST_TITLES:]
        if squares := list(islice(written_moves(moves), LONGEST_GAME + 1)):
            moves_first = MOVES_FIRST.match(moves)
            if board is None and not moves_first:
                yield from [game.unread()] if game else ()
                yield partial(_not_squares, line[:20])
                game, titles = None, []
                continue
            number = moves_first and moves_first[1]
            if not game or not (board or _continues(game, squares, number, titled=bool(titles))):
                yield from [game.unread()] if game else ()
                game = _Game(titles)
            game.squares += squares
            game.titles += filter(is_title, [after])
            titles = []
        if game and (squares or not titles):
            game.ending = ending_in(line) or game.ending
    if game:
        game.titles = game.titles or titles
        yield game.unread()


def _lines(text: str) -> Iterator[tuple[str | None, str]]:
    """Each line, with the position that it begins with. That may be spread over several."""
    at = 0
    while line := LINES.search(text, at):
        if board := boards.find_board(text, line.start(1)):
            if board["label"] and board["label"].endswith(":"):
                yield None, board["label"]
            # After a semicolon come the scores of moves, which are not to be played.
            yield board["board"], board["rest"].partition(";")[0].strip()
        else:
            yield None, line[1]
        at = (board or line).end()


def _parts(line: str, game: _Game | None, follows_board: bool) -> tuple[str, str, str]:
    """The words before a line's moves, the moves, and the words after them.

    What may be a mistyped move stays among the moves, to be refused there.
    """
    line, before = without_resignation(line).strip(), ""
    if not MOVES_FIRST.match(line):
        if not follows_board and (within := GAME_WITHIN.search(line)):
            before, line = line[: within.start()], line[within.start() :]
        elif not RUN.search(line):
            return ("", "", "") if is_movetext(line) else (line, "", "")
    other = next(
        (word for word in re.finditer(r"[^\s,;]+", line) if not is_movetext(word[0])), None
    )
    if other is None or (len(other[0]) == 1 and other[0].isascii() and other[0].isalpha()):
        return before, line, ""
    moves, after = line[: other.start()], line[other.start() :]
    if SQUARE.search(other[0]) or re.search(r"\b(?:[a-h][1-8])++\b", after, re.IGNORECASE):
        return before, line, ""
    squares = list(islice(written_moves(moves), 2))
    if len(squares) == 1 and squares[0] not in OPENINGS and not (game and _fits(game, squares)):
        return line, "", ""  # Such as "B2 league".
    return before, moves, after


def is_movetext(text: str) -> bool:
    return all(word.lastgroup != "other" for word in WORDS.finditer(text.lower()))


def is_title(text: str) -> bool:
    return any(map(str.isalpha, text))


def _continues(game: _Game, line: list[str], number: str | None, titled: bool) -> bool:
    """Whether a line goes on with the game so far. No square is played twice in one game."""
    if len(game.squares) > LONGEST_GAME:
        return False
    if game.board and not game.squares:
        return _fits(game, line) or not _fits(_Game([]), line)
    if number:
        return int(number) > 1
    repeated = len(set(game.squares).intersection(line))
    if line[0] not in OPENINGS:
        return _fits(game, line[:1]) if titled else repeated <= len(line) // 2 or len(line) == 1
    if titled or repeated or not _fits(game, line[:2]):
        return False
    return _fits(game, line) or not _fits(_Game([]), line)


def _fits(game: _Game, squares: list[str]) -> bool:
    try:
        start = boards.read_fen(game.board) if game.board else None
        play([*game.squares, *squares], state=first_state(start))
    except Refusal:
        return False
    return True


def _not_squares(start: str) -> NoReturn:
    raise Refusal(
        "bad_record", "The line that begins {start} is not a list of squares.", start=repr(start)
    )


def _read(squares: str, board: str, titles: list[str], ending: Ending | None) -> SavedGame:
    start = boards.read_fen(board) if board else None
    moves, state = play(squares.splitlines(), state=first_state(start))
    players, event = players_and_event(titles)
    return to_record(moves, state, players, event, "", result_of(ending, state), start)


def players_and_event(titles: list[str]) -> tuple[tuple[str, ...], str]:
    players, others = _players_among([*map(_trimmed, titles)])
    return players, ", ".join(others)


def _trimmed(title: str) -> str:
    title = " ".join(title[:MAX_LABEL].split()).strip(f" ,;:*`{QUOTES}")
    return re.sub(r"^\(([^()]*)\)$", r"\1", title)


def _players_among(titles: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """Black and white, if they are named, and the other titles."""
    if sides := {side[1].lower(): side[2] for side in map(SIDE_NAMED.fullmatch, titles) if side}:
        others = [title for title in titles if not SIDE_NAMED.fullmatch(title)]
        return (sides.get("black", ""), sides.get("white", "")), others
    if named := next(filter(None, map(PLAYERS.fullmatch, reversed(titles))), None):
        return named.groups(), [title for title in titles if title != named[0]]
    return (), titles
