"""Othello PGN: tag lines such as `[Black "Ada"]`, then numbered pairs of squares."""

import re
from collections.abc import Iterator
from functools import partial

from parlour.formats.reversi.moves import (
    ANOTHER_BOARD,
    ANOTHER_START,
    play,
    to_record,
    written_moves,
)
from parlour.formats.saved_game import SavedGame
from parlour.formats.text import label
from parlour.formats.unread import Unread
from parlour.refusal import Refusal

_TAG = r'\[[^\S\n]*+([A-Za-z]\w*+)[^\S\n]*+"((?:[^"\n]|"(?![^\S\n]*+\]))*+)"[^\S\n]*+\]'
TAG = re.compile(_TAG)
TAG_LINE = re.compile(rf"^[^\S\n]*+(?:{_TAG}[^\S\n]*+)+", re.MULTILINE)
COMMENT = re.compile(r"\{[^}]*+\}?|;.*|^%.*", re.MULTILINE)
BRACKET = re.compile(r"([()])")
STANDARD_FEN = re.compile(r"8/8/8/3(?:o[x*]3/3[x*]o|wb3/3bw)3/8/8/8(?: [xb*].*)?")
VARIANTS = ("othello", "reversi", "standard", "normal")


def opens(text: str) -> bool:
    """True where the text's first bracket is that of a tag or a comment, and not JSON's."""
    return bool(re.match(r'\[\s*+[A-Za-z]\w*+\s*+"|\{\s*+[^"\s}]', text)) and recognises(text)


def recognises(text: str) -> bool:
    return bool(TAG_LINE.search(text))


def find_games(text: str) -> Iterator[Unread]:
    """A game's tags end at its moves, or, if it has none, where one of them comes again."""
    tags: dict[str, str] = {}
    end = 0
    for line in TAG_LINE.finditer(text):
        found = {key.lower(): value for key, value in TAG.findall(line[0])}
        between = text[end : line.start()]
        if tags and (COMMENT.sub("", between).strip() or not tags.keys().isdisjoint(found)):
            yield partial(_read, tags, between)
            tags = {}
        elif not tags and re.match(r"\s*+1\.", between):
            yield partial(_read, {}, between)
        tags.update(found)
        end = line.end()
    yield partial(_read, tags, text[end:])


def _read(tags: dict[str, str], movetext: str) -> SavedGame:
    tags = {key: re.sub(r'\\(["\\])', r"\1", value).strip() for key, value in tags.items()}
    _check_standard(tags)
    moves, state = play(written_moves(_main_line(movetext)))
    date = tags.get("date", "").rstrip(".?")
    if re.fullmatch(r"\d{4}(\.\d\d){1,2}", date):
        date = date.replace(".", "-")
    players = (tags.get("black", ""), tags.get("white", ""))
    return to_record(moves, state, players, tags.get("event", "").strip("?"), date)


def _check_standard(tags: dict[str, str]) -> None:
    variant = tags.get("variant", "")
    if variant and variant.lower() not in VARIANTS:
        raise Refusal(
            "bad_record",
            "It is a game of {name}, not of standard Reversi.",
            name=repr(label(variant, 40)),
        )
    if any(tags.get(key, "8").lower() not in ("8", "8x8") for key in ("size", "boardsize")):
        raise Refusal.saying("bad_record", ANOTHER_BOARD)
    if tags.get("fen") and not STANDARD_FEN.fullmatch(tags["fen"].lower()):
        raise Refusal.saying("bad_record", ANOTHER_START)


def _main_line(movetext: str) -> str:
    """The moves without comments and variations."""
    depth, kept = 0, []
    for piece in BRACKET.split(COMMENT.sub(" ", movetext)):
        if piece == "(":
            depth += 1
        elif piece == ")" and depth:
            depth -= 1
        elif not depth:
            kept.append(piece)
    if depth:
        raise Refusal("bad_record", "A variation is opened with '(' and never closed.")
    return " ".join(kept)
