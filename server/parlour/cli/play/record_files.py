"""One game out of a file, in any format that the page opens."""

import re
from pathlib import Path

from parlour.cli.play.saves import MAX_BYTES
from parlour.formats.game_files import find_games
from parlour.formats.saved_game import SavedGame, find_game
from parlour.games.game import AnyGame
from parlour.refusal import Refusal

NUMBERED = re.compile(r"(.+)#([0-9]{1,9})", re.DOTALL)


class UnreadableRecord(Exception):
    def __init__(self, path: str, why: str) -> None:
        super().__init__(f"Cannot open {path}. {why}")


def open_record(word: str, game: AnyGame | None) -> SavedGame:
    """`word` is a file, or `FILE#3` for its third game. It is only read."""
    path, number = word, None
    try:
        if (numbered := NUMBERED.fullmatch(word)) and not Path(word).exists():
            path, number = numbered[1], int(numbered[2])
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise UnreadableRecord(path, "It is larger than 8 MiB.")
        games = find_games([data])
        if number is None and len(games) > 1:
            raise UnreadableRecord(path, f"It has {len(games):,} games. Choose one, as {path}#1.")
        if number is not None and not 1 <= number <= len(games):
            raise UnreadableRecord(path, f"Its games are numbered from 1 to {len(games):,}.")
        record = games[(number or 1) - 1]()
    except OSError as error:
        raise UnreadableRecord(path, f"{error.strerror}.") from None
    except Refusal as refusal:
        raise UnreadableRecord(path, refusal.message) from None
    if game and record.game != game.id:
        raise UnreadableRecord(path, f"It is of {find_game(record.game).name}, not {game.name}.")
    return record
