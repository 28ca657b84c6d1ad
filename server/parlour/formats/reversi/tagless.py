"""PGN without tags: numbered moves with comments or variations, under any titles."""

import re
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise

from parlour.formats.reversi import boards, ggf, pgn, sgf, transcript
from parlour.formats.reversi.endings import without_resignation
from parlour.formats.text import PLAIN
from parlour.formats.unread import Unread

FIRST_MOVE = re.compile(
    rf"^[^\S\n]*+1\.(?=\s*+n?[a-z]\d)|(?<=[\s:])1\.(?=\s*+(?:{'|'.join(transcript.OPENINGS)}))",
    re.IGNORECASE | re.MULTILINE,
)
FIRST_MOVE_OR_BRACKET = re.compile(rf"{FIRST_MOVE.pattern}|[()]", FIRST_MOVE.flags)
VARIATION = re.compile(r"\([^()]*?\b[a-h][1-8]", re.IGNORECASE)
"""Brackets without a move may hold a transcript's names or score."""
SHORT_GAME = re.compile(r"^(?:[^\S\n]*+[a-h][1-8])++[^\S\n]*+$", re.IGNORECASE | re.MULTILINE)
LAST_SQUARE = re.compile(r".*\b(?:[a-h][1-8])++\b", re.IGNORECASE | re.DOTALL)
NEXT_LINE = re.compile(r"(?<=\n).+")


def recognises(text: str) -> bool:
    """Only where there is more than a transcript, and nothing but words above the first game."""
    bare = _without_comments(text)
    if not (first := FIRST_MOVE.search(bare)):
        return False
    at = first.start()
    if not ("{" in text or VARIATION.search(bare, at) or pgn.CHESS_MOVE.search(bare, at)):
        return False
    above = re.sub(r"\{[^{}]*+\}", "", text[:at])
    others = (sgf.recognises, ggf.recognises, boards.SOME_BOARD.search, transcript.RUN.search)
    plain = boards.without_coordinates(above.translate(PLAIN))
    return not any(found(plain) for found in (*others, SHORT_GAME.search))


def find_games(text: str) -> Iterator[Unread]:
    """A title belongs to the game below it, or at the end of the text to the last game."""
    bare, top = _without_comments(text), 0
    for start, stop in pairwise(chain(_starts(bare), [len(text)])):
        end = start + _end_of_moves(bare[start:stop])
        titles = _titles(bare[top:start]) or _titles(bare[end:] if stop == len(text) else "")
        players, event = transcript.players_and_event(titles)
        tags = [*zip(("black", "white"), players, strict=False), ("event", event)]
        opening_comments = pgn.COMMENT.findall(text[top:start])
        yield partial(pgn.read_game, tags, "\n".join([*opening_comments, text[start:end]]))
        top = end


def _without_comments(text: str) -> str:
    """All else keeps its place."""
    return pgn.COMMENT.sub(lambda comment: " " * len(comment[0]), text)


def _starts(bare: str) -> Iterator[int]:
    """A first move within brackets begins a variation, and not a game."""
    depth, begun = 0, False
    for found in FIRST_MOVE_OR_BRACKET.finditer(bare):
        if found[0] in ("(", ")"):
            depth = max(0, depth + (1 if begun and found[0] == "(" else -1))
        elif not depth:
            begun = True
            yield found.start()


def _end_of_moves(bare: str) -> int:
    """At the first line of words below the last square."""
    last = LAST_SQUARE.match(bare)
    for line in NEXT_LINE.finditer(bare, last.end() if last else 0):
        words = without_resignation(line[0].translate(PLAIN))
        if words.count(")") <= words.count("(") and not transcript.is_movetext(words):
            return line.start()
    return len(bare)


def _titles(bare: str) -> list[str]:
    lines = (line[1] for line in transcript.LINES.finditer(bare.translate(PLAIN)))
    return list(deque(filter(transcript.is_title, lines), transcript.MOST_TITLES))
