"""SGF, where Othello is `GM[2]`: `(;GM[2]SZ[8];B[f5];W[d6])`, with variations in brackets."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace
from sgfmill import sgf_grammar

from parlour.formats.reversi.boards import USUAL, read_board
from parlour.formats.reversi.moves import (
    ANOTHER_BOARD,
    CHESS,
    KOMI,
    PASSES,
    cut_short,
    first_state,
    iso_date,
    to_record,
)
from parlour.formats.reversi.variations import WrittenLine, check_length, play_tree
from parlour.formats.saved_game import (
    MAX_VARIATION_DEPTH,
    TOO_MANY_NOTES,
    Reason,
    Result,
    SavedGame,
)
from parlour.formats.text import PLAIN, label
from parlour.formats.unread import Unread, skip
from parlour.games.reversi import SQUARES, State
from parlour.phrase import phrase
from parlour.refusal import Refusal

_VALUE = r"\[(?:[^\\\]]++|\\.)*+\]?"
VALUE_OR_BRACKET = re.compile(rf"{_VALUE}|[()]", re.DOTALL)
GAME_START = re.compile(r"\(\s*+;")
ROOT = re.compile(rf"\(\s*+;\s*+(?:[A-Za-z]++\s*+(?:{_VALUE}\s*+)++)*?(?:GM|FF)\s*+\[", re.DOTALL)
NOT_GGF = re.compile(r"\b(?:GM|FF)\s*+\[\s*+\d|\]\s*+\(?\s*+;\s*+[BW]\[", re.IGNORECASE)
GGF = re.compile(r"\bGM\s*+\[\s*+[a-z]", re.IGNORECASE)
SEATS = {"B": 0, "W": 1}
SETUP = {"AE": ".", "AB": "x", "AW": "o"}
REASONS: dict[str, Reason] = {"r": "resigned", "t": "timeout", "f": "abandoned"}
DAMAGED = phrase("This SGF is cut off or damaged.")

Node = dict[str, list[bytes]]


def recognises(text: str) -> bool:
    if not (start := GAME_START.search(text)) or not (sign := NOT_GGF.search(text, start.start())):
        return False
    return not GGF.search(text, 0, sign.end())


def find_games(text: str) -> Iterator[Unread]:
    """A game that was cut off ends at the next root, which spares the next game."""
    at = 0
    while start := GAME_START.search(text, at):
        depth, at = 1, len(text)
        for mark in VALUE_OR_BRACKET.finditer(text, start.end()):
            if mark[0] == "(" and ROOT.match(text, mark.start()):
                at = mark.start()
                break
            depth += (mark[0] == "(") - (mark[0] == ")")
            if not depth:
                at = mark.end()
                break
        yield partial(read, text[start.start() : at])


def read(text: str) -> SavedGame:
    check_length(text)
    try:
        tree = sgf_grammar.parse_sgf_game(text.encode())
    except ValueError:
        skip(DAMAGED)
    root = {key: _text(values[0]) for key, values in tree.sequence[0].items()}
    _check_standard(root)
    written = WrittenLine()
    _follow(tree, written, depth=0)
    start = read_board(_start(tree, written))
    main, state = play_tree(written, first_state(start))
    players = (root.get("PB", ""), root.get("PW", ""))
    date, result = iso_date(root.get("DT", "")), _result(root.get("RE", ""), state)
    saved = to_record(main.moves, state, players, root.get("EV", ""), date, result, start)
    return replace(saved, notes=main.notes)


def _text(value: bytes) -> str:
    return str(sgf_grammar.text_value(value).decode(errors="replace").strip())


def _check_standard(root: dict[str, str]) -> None:
    game = root.get("GM", "2")
    if game == "3":
        skip(CHESS)
    if game != "2":
        name = "Go" if game == "1" else f"GM[{label(game, 20)}]"
        raise Refusal("bad_record", "It is a game of {name}, not of Reversi.", name=repr(name))
    if root.get("SZ", "8") not in ("8", "8:8"):
        skip(ANOTHER_BOARD)
    if re.search("[1-9]", root.get("KM", "")):
        skip(KOMI)


def _square(value: str) -> str:
    """Some programs write the row as a letter, as in Go."""
    name = value.translate(PLAIN).lower()
    return name[0] + str("abcdefgh".index(name[1]) + 1) if re.fullmatch("[a-h]{2}", name) else name


def _follow(tree: Any, line: WrittenLine, depth: int) -> None:
    """The first child goes on with the line, and the others are its variations."""
    if depth > MAX_VARIATION_DEPTH:
        skip(TOO_MANY_NOTES)
    while True:
        for node in tree.sequence:
            _add(node, line, may_set_up=not depth and not line.squares)
        if not tree.children:
            return
        tree, *others = tree.children
        for other in others:
            _follow(other, line.branch(len(line.squares)), depth + 1)


def _add(node: Node, line: WrittenLine, may_set_up: bool) -> None:
    if "" in node:  # The parser leaves this of a name in lower case.
        skip(DAMAGED)
    if not may_set_up and node.keys() & SETUP.keys():
        raise Refusal("bad_record", "It adds or removes discs in the middle of the game.")
    for value in node.get("GC", ()):
        line.comment(_text(value))
    if len(made := [(key, value) for key in SEATS for value in node.get(key, ())]) > 1:
        skip(DAMAGED)
    for key, value in made:
        if (square := _square(_text(value))) not in (*PASSES, "", "tt"):
            line.seats.append(SEATS[key])
            line.squares.append(square)
    for value in node.get("C", ()):
        line.comment(_text(value))


def _start(tree: Any, line: WrittenLine) -> str:
    """The usual discs, changed by the nodes up to the first move, and the side to move."""
    marks = dict(zip(SQUARES, "".join(USUAL.board), strict=True))
    side = ""
    for node in sgf_grammar.main_sequence_iter(tree):
        for key, mark in SETUP.items():
            for value in node.get(key, ()):
                marks |= dict.fromkeys(_area(_text(value)), mark)
        side = _text(node["PL"][0]) if "PL" in node else side
        if node.keys() & SEATS.keys():
            break
    board = "".join(marks.values())
    is_set_up = board != "".join(USUAL.board)
    return board + (side or ("W" if is_set_up and line.seats[:1] == [1] else "B"))


def _area(value: str) -> list[str]:
    """One square, or a rectangle by two corners."""
    corners = [_square(corner) for corner in value.split(":")]
    if not set(corners) <= set(SQUARES):
        skip(DAMAGED)
    (left, top), (right, bottom) = tuple(corners[0]), tuple(corners[-1])
    return [name for name in SQUARES if left <= name[0] <= right and top <= name[1] <= bottom]


def _result(text: str, state: State) -> Result | None:
    if text.lower() in ("0", "draw"):
        return cut_short(state, (0, 1), "agreed")
    won = re.match(r"([bw])\+([rtf]|$)", text.lower())
    return won and cut_short(state, (SEATS[won[1].upper()],), REASONS[won[2] or "r"])
