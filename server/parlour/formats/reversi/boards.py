"""Positions as text: 64 squares from a1 and the side to move, or FEN."""

import re

from parlour.formats.reversi.moves import ANOTHER_BOARD, REVERSI, START
from parlour.formats.text import PLAIN, QUOTES
from parlour.formats.unread import skip
from parlour.games.positions import BoardPosition
from parlour.phrase import phrase

USUAL = BoardPosition(REVERSI.view(START, None).board, 0)
MARKS = str.maketrans("*bw-", "xxo.")
MALFORMED = phrase(
    "A position is 64 squares from a1, row by row, as X, O or -, and then the side to move, X or O."
)

_MARK = r"[-.xo*bw]"
_SIDE = (
    r"(?:black|white|[xo*bw]) to (?:move|play)|black|white"
    rf"|[xo*bw](?![1-8]|[ \t]*+{_MARK}++(?![^\s;]))"
)
_FEN = r"(?:[1-8xop]{1,8}+/){7}[1-8xop]{1,8}+[ \t]++[xobw]\b"
_LABEL = rf"(?P<label>[^\n:]{{1,100}}+:|setboard)??[ \t`{QUOTES}]*+"
WHOLE = re.compile(
    rf"{_LABEL}(?P<board>(?:{_MARK}\s*+){{64}}(?:{_SIDE})|{_FEN})(?P<rest>.*)", re.IGNORECASE
)
DAMAGED = re.compile(
    rf"(?P<label>)(?P<board>(?:\s*+{_MARK}(?![1-8])){{24,101}}+).*(?P<rest>)", re.IGNORECASE
)
RULER = re.compile(r"(?:[-. \t]++|[* \t]++)$", re.MULTILINE)
SOME_BOARD = re.compile(
    rf"^[^\S\n]*+(?=[-.*\t ]*+[xobw])(?:{_MARK}\s*+){{24}}|^[^\S\n]*+{WHOLE.pattern}",
    re.IGNORECASE | re.MULTILINE,
)

_GAP = r"[ \t|]*+"
_COLUMNS = rf"(?:{_GAP}{_GAP.join('abcdefgh')}{_GAP}$)"
_ROWS = r"\n++".join(rf"{_GAP}{n}((?:{_GAP}{_MARK}){{8}}){_GAP}{n}?{_GAP}$" for n in range(1, 9))
DIAGRAM = re.compile(
    rf"^(?:{_COLUMNS}\n++)?{_ROWS}(?:\n++{_COLUMNS})?", re.IGNORECASE | re.MULTILINE
)


def without_coordinates(text: str) -> str:
    """A board that is drawn with numbered rows becomes its 64 squares."""
    return DIAGRAM.sub(lambda rows: "".join(rows.groups()).replace("|", ""), text)


def find_board(text: str, at: int) -> re.Match[str] | None:
    """The `board` that begins there, sound or not, its `label`, and the `rest` of its last line."""
    return WHOLE.match(text, at) or (None if RULER.match(text, at) else DAMAGED.match(text, at))


def read_board(text: str) -> BoardPosition | None:
    """None for the usual start. Raises Refusal."""
    text = re.sub(r"(?:lack|hite)?(?: to \w+)?$", "", text.translate(PLAIN).lower())
    marks = "".join(text.split()).translate(MARKS)
    if not re.fullmatch("[xo.]{64}[xo]", marks):
        skip(MALFORMED)
    rows = tuple(marks[first : first + 8] for first in range(0, 64, 8))
    position = BoardPosition(rows, 1 if marks[64] == "o" else 0)
    return None if position == USUAL else position


def read_fen(text: str) -> BoardPosition | None:
    """Row 1 comes first, except in Edax's FEN, where black is p and white is P, as in chess."""
    if "/" not in text:
        return read_board(text.partition(";")[0])
    board, side, *_ = (*text[:500].split(), "x")
    rows = [
        re.sub("[0-9]{1,2}", lambda empty: "." * int(empty[0]), row) for row in board.split("/")
    ]
    if {len(row) for row in rows} == {len(rows)} != {8}:
        skip(ANOTHER_BOARD)
    if any(len(row) != 8 for row in rows):
        skip(MALFORMED)
    if "p" in board.lower():
        rows = [row.replace("p", "x").replace("P", "o") for row in reversed(rows)]
    return read_board("".join(rows) + side)
