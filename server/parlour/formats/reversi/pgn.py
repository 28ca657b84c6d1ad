"""Othello PGN: tag lines such as `[Black "Ada"]`, then numbered pairs of squares."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from parlour.formats.reversi.boards import read_fen
from parlour.formats.reversi.endings import ending_in, result_of, without_resignation
from parlour.formats.reversi.moves import (
    ANOTHER_BOARD,
    CHESS,
    KOMI,
    first_state,
    iso_date,
    to_record,
    written_moves,
)
from parlour.formats.reversi.variations import WrittenLine, check_length, play_tree
from parlour.formats.saved_game import MAX_VARIATION_DEPTH, TOO_MANY_NOTES, SavedGame
from parlour.formats.text import PLAIN, QUOTES, label
from parlour.formats.unread import Unread, skip
from parlour.refusal import Refusal

_QUOTE = f"[{QUOTES}'\u2018\u2019]"
_END = rf"{_QUOTE}[^\S\n]*+\]"
_TAG = rf"\[[^\S\n]*+([A-Za-z]\w*+)[^\S\n]*+{_QUOTE}((?:(?!{_END}).)*+){_END}"
TAG = re.compile(_TAG)
TAG_LINE = re.compile(rf"^[^\S\n]*+(?:{_TAG}[^\S\n]*+)+", re.MULTILINE)
TAG_LINE_OR_COMMENT = re.compile(rf"\{{[^{{}}]*+\}}|{TAG_LINE.pattern}", re.MULTILINE)
OPENING = re.compile(rf"\[\s*+[A-Za-z]\w*+\s*+{_QUOTE}|\{{\s*+[^{QUOTES}\s}}]")
"""The bracket of a tag or a comment, and not JSON's."""
COMMENT = re.compile(r"\{[^}]*+\}?|;.*|^%.*", re.MULTILINE)
COMMENT_OR_BRACKET = re.compile(rf"({COMMENT.pattern}|[()\uff08\uff09])", re.MULTILINE)
CHESS_MOVE = re.compile(
    r"\b(?:[KQRBN][a-h]?[1-8]?x?|[a-h]x)[a-h][1-8]\b|\bO-O\b|\b1\.\s*+[de]4\s++[a-h][56]\b"
)
LAST_LINE = re.compile(r"(?<!\S)(?:\*|[\d/½]++[-–][\d/½]++)[^\S\n]*+\n")
SQUARES = re.compile(r"\b(?:[a-h][1-8])++\b", re.IGNORECASE)
VARIANTS = ("othello", "reversi", "standard", "normal", "from position")
OWN_TAGS = ("black", "white", "fen")
"""One game has no two values for these."""

Tags = list[tuple[str, str]]


def recognises(text: str) -> bool:
    return bool(TAG_LINE.search(text))


def find_games(text: str) -> Iterator[Unread]:
    tags: Tags = []
    end = 0
    for line in TAG_LINE_OR_COMMENT.finditer(text):
        if line[0].startswith("{"):
            continue
        between = text[end : line.start()]
        if tags and COMMENT.sub("", between).strip():
            yield from _games(tags, between)
            tags = []
        elif not tags and re.match(r"\s*+1\.\s*+[A-Za-z]\d", between):
            yield partial(read_game, [], between)
        tags += [(key.lower(), value) for key, value in TAG.findall(line[0])]
        end = line.end()
    yield from _games(tags, text[end:])


def _games(tags: Tags, movetext: str) -> Iterator[Unread]:
    """A tag may come twice. Only other players, or another position, make another game."""
    seen: dict[str, str] = {}
    first = 0
    repeats_from: int | None = None
    for at, (key, value) in enumerate(tags):
        if key not in seen:
            repeats_from = None if key in OWN_TAGS else repeats_from
        elif repeats_from is None and (key != tags[at - 1][0] or key == "fen"):
            repeats_from = at
        if repeats_from and key in OWN_TAGS and seen.get(key, value) != value:
            yield partial(read_game, tags[first:repeats_from], "")
            first, seen, repeats_from = repeats_from, dict(tags[repeats_from:at]), None
        seen[key] = value
    yield partial(read_game, tags[first:], movetext)


def read_game(written: Tags, movetext: str) -> SavedGame:
    check_length(movetext)
    movetext = _up_to_result(movetext)
    tags = {
        key: re.sub(r'\\(["\\])', r"\1", value).strip()
        for key, value in reversed(written)  # The first value that says anything counts.
        if value.strip("?.* ")
    }
    bare = COMMENT.sub(" ", movetext)
    try:
        _check_standard(tags)
        start = read_fen(tags["fen"]) if "fen" in tags else None
        main, state = play_tree(_tree(movetext), first_state(start))
    except Refusal:
        if CHESS_MOVE.search(bare) or {"k", "K"} <= set(tags.get("fen", "")):
            skip(CHESS)
        raise
    ending = ending_in(bare) or ending_in(tags.get("result", ""))
    result = result_of(ending, state, tags.get("termination", ""))
    players = (tags.get("black", ""), tags.get("white", ""))
    date = iso_date(tags.get("date", ""))
    saved = to_record(main.moves, state, players, tags.get("event", ""), date, result, start)
    return replace(saved, notes=main.notes)


def _up_to_result(movetext: str) -> str:
    """Words below the result are a signature or the next game's title, unless they have moves."""
    if last := LAST_LINE.search(movetext, movetext.rfind("}") + 1):
        below = COMMENT.sub("", movetext[last.end() :])
        if below.strip() and not SQUARES.search(below):
            return movetext[: last.end()]
    return movetext


def _check_standard(tags: dict[str, str]) -> None:
    variant = tags.get("variant", "")
    if variant and variant.lower() not in VARIANTS:
        raise Refusal(
            "bad_record",
            "It is a game of {name}, not of standard Reversi.",
            name=repr(label(variant, 40)),
        )
    if any(tags.get(key, "8").lower() not in ("8", "8x8") for key in ("size", "boardsize")):
        skip(ANOTHER_BOARD)
    if re.search("[1-9]", tags.get("komi", "")):
        skip(KOMI)


def _tree(movetext: str) -> WrittenLine:
    """A variation stands for the move before it."""
    lines = [WrittenLine()]
    for piece in COMMENT_OR_BRACKET.split(movetext):
        line, mark = lines[-1], piece[:1].translate(PLAIN)
        if piece.startswith(("{", ";")):
            line.comment(piece[1:].removesuffix("}") if mark == "{" else piece[1:])
        elif mark == "(":
            if len(lines) > MAX_VARIATION_DEPTH:
                skip(TOO_MANY_NOTES)
            lines.append(line.branch(max(0, len(line.squares) - 1)))
        elif mark == ")" and len(lines) > 1:
            lines.pop()
        elif mark != "%":
            line.squares += written_moves(without_resignation(piece))
    if len(lines) > 1:
        raise Refusal("bad_record", "A variation is opened with '(' and never closed.")
    return lines[0]
