"""Games from other packages, found by their entry points in the group `parlour.games`."""

import re
from collections.abc import Iterable
from importlib.metadata import entry_points

import msgspec

from parlour.games.additions import ignored, picture_of
from parlour.games.game import AnyGame, Game

GROUP = "parlour.games"
GAME_ID = re.compile(r"[a-z][a-z0-9-]{0,31}")
MAX_SEATS = 8


class _Unfit(Exception):
    pass


def load_plugins(built_in: Iterable[AnyGame]) -> tuple[list[AnyGame], list[str]]:
    """The games that work, and a line on each game, or part of one, that doesn't."""
    games, warnings = [], []
    taken = {game.id for game in built_in}
    # In a fixed order, so that every node settles a clash of ids the same way.
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: (entry.name, entry.value)):
        plugin = f"The plug-in {entry.name} ({entry.value})"
        try:
            game = _try_out(entry.load(), taken)
            warnings += [f"{plugin} is served. {why}" for why in ignored(game)]
        except (Exception, SystemExit) as error:
            why = str(error) if isinstance(error, _Unfit) else f"{type(error).__name__}: {error}"
            why = " ".join(why.split())
            warnings.append(f"{plugin} is left out. {why}")
        else:
            games.append(game)
            taken.add(game.id)
    return games, warnings


def has_board(game: AnyGame) -> bool:
    return bool(game.web_folder and (game.web_folder / "board.js").is_file())


def _try_out(found: object, taken: set[str]) -> AnyGame:
    """Do once all that listing the game and opening a room will do."""
    game = found() if isinstance(found, type) else found
    if not isinstance(game, Game):
        raise _Unfit("Its entry point must name a subclass of parlour.games.Game, or an instance.")
    if not GAME_ID.fullmatch(game.id):
        raise _Unfit("Its id must be up to 32 of a-z, 0-9 and -, and start with a letter.")
    if game.id in taken:
        raise _Unfit(f"Another game has the id {game.id}.")
    if not (isinstance(game.name, str) and game.name.isprintable() and 0 < len(game.name) <= 40):
        raise _Unfit("Its name must be 1 to 40 printable characters.")
    fewest, most = game.seats
    if not (type(fewest) is type(most) is int and 1 <= fewest <= most <= MAX_SEATS):
        raise _Unfit(f"Its seats must be (fewest, most), from 1 to {MAX_SEATS}.")
    if isinstance(game.web_folder, str) and game.web_folder:
        raise _Unfit("Its web_folder must be a pathlib.Path, and not a str.")
    if (folder := game.web_folder) and not folder.is_dir():
        raise _Unfit(f"There is no folder {folder}. Does its package include its data files?")
    if folder and not (has_board(game) or picture_of(game)):
        raise _Unfit(f"There is no board.js in {folder}, and no picture that web_picture names.")
    if not issubclass(game.options_type, msgspec.Struct):
        raise _Unfit("Its options_type must be a msgspec.Struct.")

    msgspec.json.encode(msgspec.json.schema(game.options_type))
    state = game.setup(msgspec.convert({}, game.options_type), fewest, "trial")
    msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=game.state_type)
    msgspec.json.decode(msgspec.json.encode(game.view(state, None)), type=game.view_type)
    return game
