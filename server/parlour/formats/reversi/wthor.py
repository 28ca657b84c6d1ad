"""The WTHOR database: binary files of games (.wtb), players (.jou) and tournaments (.trn)."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from parlour.formats.reversi.moves import ANOTHER_BOARD, play, to_record
from parlour.formats.saved_game import SavedGame
from parlour.formats.unread import Unread, skip
from parlour.games.reversi import SQUARES
from parlour.phrase import Phrase, phrase
from parlour.refusal import Refusal

HEADER = struct.Struct("<B3xIHHBB2x")
GAME = struct.Struct("<HHH2x60s")
LARGE_GAME_SIZE = 104
PLAYER_SIZE, TOURNAMENT_SIZE = 20, 26
SQUARE_BY_BYTE = {10 * (n // 8 + 1) + n % 8 + 1: name for n, name in enumerate(SQUARES)}


class Header(NamedTuple):
    century: int
    games: int
    names: int
    year: int
    board: int
    puzzles: int


class Names(NamedTuple):
    players: Sequence[str] = ()
    tournaments: Sequence[str] = ()


def _header(data: bytes) -> Header:
    return Header(*HEADER.unpack_from(data))


def recognises(data: bytes) -> bool:
    """There is no signature. No text begins with a century, but some writers leave the date out."""
    if len(data) < HEADER.size:
        return False
    header = _header(data)
    exact = header.games > 0 and len(data) == HEADER.size + header.games * GAME.size
    return header.board in (0, 8, 10) and (header.century in (19, 20, 21) or exact)


def holds_names(data: bytes) -> bool:
    if not recognises(data):
        return False
    header = _header(data)
    return header.names > 0 and not header.games and not header.puzzles


def read_names(files: Iterable[bytes]) -> Names:
    """Only the length of their entries tells the two kinds of name file apart."""
    found: dict[int, list[str]] = {}
    for data in files:
        count = _header(data).names
        size = (len(data) - HEADER.size) // count
        if size not in (PLAYER_SIZE, TOURNAMENT_SIZE):
            raise Refusal(
                "bad_record",
                "A WTHOR name file is damaged: "
                "its length doesn't fit {count, plural, one {# name} other {# names}}.",
                count=count,
            )
        starts = range(HEADER.size, HEADER.size + count * size, size)
        entries = (data[start : start + size].partition(b"\0")[0] for start in starts)
        found[size] = [entry.decode("latin-1") for entry in entries]
    return Names(found.get(PLAYER_SIZE, ()), found.get(TOURNAMENT_SIZE, ()))


def find_games(data: bytes, names: Names) -> Iterator[Unread]:
    header = _header(data)
    if header.puzzles:
        raise Refusal("bad_record", "This WTHOR file holds endgame puzzles, not whole games.")
    size = LARGE_GAME_SIZE if header.board == 10 else GAME.size
    whole, rest = divmod(len(data) - HEADER.size, size)
    year = str(header.year or "")
    for index in range(whole):
        if header.board == 10:
            yield partial(skip, ANOTHER_BOARD)
            continue
        event, black, white, moves = GAME.unpack_from(data, HEADER.size + index * size)
        players = (_name(names.players, black), _name(names.players, white))
        yield partial(_read, moves, players, _name(names.tournaments, event), year)
    if whole < header.games:
        yield partial(skip, _cut_off(header.games, within=rest > 0))


def _cut_off(count: int, within: bool) -> Phrase:
    if within:
        return phrase(
            "The file ends within this game, but should hold {count, number}.", count=count
        )
    return phrase("The file ends before this game, but should hold {count, number}.", count=count)


def _name(names: Sequence[str], index: int) -> str:
    return names[index] if index < len(names) else ""


def _read(moves: bytes, players: tuple[str, str], event: str, year: str) -> SavedGame:
    squares = [SQUARE_BY_BYTE.get(byte) or f"byte {byte}" for byte in moves.rstrip(b"\0")]
    return to_record(*play(squares), players, event, year)
