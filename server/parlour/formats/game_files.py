"""From the bytes of game files to records, whatever their format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from parlour.formats import positions, saved_json
from parlour.formats.reversi import ggf, pgn, sgf, tagless, transcript, wthor
from parlour.formats.saved_game import SavedGame
from parlour.formats.text import COLOUR_CODE, PLAIN, decode_text
from parlour.formats.unread import Unread
from parlour.phrase import phrase
from parlour.refusal import Refusal

MAX_GAMES = 125_000
"""A little more than fit into 8 MiB in WTHOR, the tightest format."""

CODE_FENCE = re.compile(r"\A```\w*+\n|\n```\Z")
"""Around text that was pasted from a chat or a forum."""
QUOTATION = re.compile(r"^(?:>[ \t]?)++", re.MULTILINE)


class Skipped(Struct, frozen=True, omit_defaults=True):
    index: int
    """The game's place in the file, from 0."""
    message: str
    key: str | None = None
    params: dict[str, Any] = {}
    """As in a Phrase."""


class Reading(Struct, frozen=True):
    records: list[SavedGame]
    skipped: list[Skipped]


def read_records(*files: bytes) -> Reading:
    """Raises Refusal for a file of no known kind. A bad game in a good file is only skipped."""
    return read_games(find_games(files))


def read_games(games: Iterable[Unread], first: int = 0) -> Reading:
    reading = Reading([], [])
    for index, game in enumerate(games, first):
        try:
            reading.records.append(game())
        except Refusal as refusal:
            note = phrase("Game {number}: {why}", number=index + 1, why=refusal.phrase)
            reading.skipped.append(Skipped(index, *astuple(note)))
    return reading


def find_games(files: Sequence[bytes]) -> list[Unread]:
    """The games of all the files, in order. WTHOR's name files only lend their names."""
    names = wthor.read_names(data for data in files if wthor.holds_names(data))
    others = [data for data in files if not wthor.holds_names(data)]
    if files and not others:
        raise Refusal(
            "bad_record", "This holds only WTHOR names. Open it together with a .wtb file of games."
        )
    found = chain.from_iterable(_find_in(data, names) for data in others)
    games = list(islice(found, MAX_GAMES + 1))
    if len(games) > MAX_GAMES:
        raise Refusal(
            "bad_record",
            "Up to {most, number} games can be read at once. Split the file.",
            most=MAX_GAMES,
        )
    if not games:
        raise Refusal("bad_record", "There is no game in this file.")
    return games


def _find_in(data: bytes, names: wthor.Names) -> Iterable[Unread]:
    if wthor.recognises(data):
        return wthor.find_games(data, names)
    text = CODE_FENCE.sub("", COLOUR_CODE.sub("", decode_text(data)).strip()).strip()
    if "[" not in text and "{" not in text:
        # Otherwise the markup is plain already, and names and comments stay as they are written.
        text = QUOTATION.sub("", text.translate(PLAIN)).strip()
    elif text.startswith(">"):
        text = QUOTATION.sub("", text).strip()
    if not text:
        return ()
    is_pgn = pgn.OPENING.match(text) and (pgn.recognises(text) or tagless.recognises(text))
    if text.startswith(("{", "[")) and not is_pgn:
        return saved_json.find_games(text)
    return _find_in_text(text)


def _find_in_text(text: str) -> Iterator[Unread]:
    # A comment in SGF may quote PGN, and the other way round.
    kinds = (sgf, ggf, pgn, tagless) if text.startswith("(") else (pgn, tagless, sgf, ggf)
    for kind in (*kinds, positions, transcript):
        if kind.recognises(text):
            yield from kind.find_games(text)
            return
    raise Refusal(
        "bad_record",
        "This is not a saved game or a position, nor a Reversi file in a known format: "
        "a transcript, PGN, SGF, GGF or WTHOR.",
    )
