"""A saved game: what is downloaded, opened, replayed and played on from."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from parlour.games.game import AnyGame, BadOptions, IllegalMove, Played
from parlour.games.registry import GAMES
from parlour.refusal import Code, Refusal

FORMAT = 1
MAX_MOVES = 5000
WITHDRAWAL = "resign"
"""The move of a seat that left a game which went on without it."""

Reason = Literal["finished", "resigned", "timeout", "agreed", "abandoned", "aborted"]


class Result(Struct, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: Reason


class RecordedMove(Struct, frozen=True):
    seat: int
    move: str


class SavedGame(Struct, frozen=True, omit_defaults=True):
    format: int
    game: str
    options: dict[str, Any]
    moves: Annotated[list[RecordedMove], Meta(max_length=MAX_MOVES)]
    rules: int = 1
    seats: int | None = None
    """The game's minimum, if left out."""
    seed: Annotated[str, Meta(max_length=128)] | None = None
    withheld: bool = False
    """The game was still running and had secrets, so the seed and some moves are left out."""
    players: tuple[str, ...] = ()
    result: Result | None = None
    event: str = ""
    date: str = ""


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal("unknown_game", f"There is no such game. Choose from: {', '.join(GAMES)}.")
    return GAMES[name]


def new_saved_game(
    game_id: str, options: dict[str, Any], seats: int | None, seed: str
) -> SavedGame:
    game = find_game(game_id)
    return SavedGame(
        FORMAT, game.id, options, [], game.rules_version, count_seats(game, seats), seed
    )


def read_options(game: AnyGame, options: dict[str, Any]) -> Any:
    try:
        return msgspec.convert(options, game.options_type)
    except msgspec.ValidationError as error:
        raise Refusal("bad_options", f"Bad options for {game.name}: {error}") from None


def count_seats(game: AnyGame, seats: int | None) -> int:
    fewest, most = game.seats
    if seats is not None and not fewest <= seats <= most:
        allowed = f"{fewest}" if fewest == most else f"{fewest} to {most}"
        raise Refusal("bad_options", f"The number of seats for {game.name} must be {allowed}.")
    return fewest if seats is None else seats


def check_format(number: int) -> None:
    if number > FORMAT:
        raise Refusal("newer_format", "This game was saved by a newer Parlour. Upgrade to open it.")
    if number < 1:
        raise Refusal("bad_record", f"There is no record format {number}.")


def check_rules(game: AnyGame, rules: int) -> None:
    """Under other rules the same State and moves would mean something else."""
    if rules != game.rules_version:
        code: Code = "newer_format" if rules > game.rules_version else "bad_record"
        problem = f"This game follows version {rules} of the rules of {game.name}"
        raise Refusal(code, f"{problem}, but version {game.rules_version} is installed.")


def opening(record: SavedGame) -> Any:
    """The State before the first move."""
    game = find_game(record.game)
    check_format(record.format)
    check_rules(game, record.rules)
    if record.withheld:
        raise Refusal(
            "bad_record",
            "This game was saved while it still had secrets. Save it again once it is over.",
        )
    options = read_options(game, record.options)
    try:
        return game.setup(options, count_seats(game, record.seats), record.seed or "")
    except BadOptions as error:
        raise Refusal("bad_options", str(error)) from None


def replay(record: SavedGame, state: Any) -> Iterator[Played[Any]]:
    """Play a record's moves from its `opening`. A bad one is refused by its number."""
    game = find_game(record.game)
    for number, entry in enumerate(record.moves, 1):
        try:
            played = _play(game, state, entry, count_seats(game, record.seats))
        except IllegalMove as error:
            raise Refusal("bad_record", f"Move {number} ({entry.move[:40]!r}): {error}") from None
        state = played.state
        yield played


def _play(game: AnyGame, state: Any, entry: RecordedMove, seats: int) -> Played[Any]:
    move = entry.move.strip().lower()
    if game.outcome(state):
        raise IllegalMove("The game was already over.")
    if move == WITHDRAWAL and 0 <= entry.seat < seats:
        played = game.withdraw(state, entry.seat)
        if played:
            return msgspec.structs.replace(played, move=WITHDRAWAL)
    if entry.seat not in game.to_move(state):
        raise IllegalMove(f"It was not the turn of seat {entry.seat}.")
    return game.play(state, entry.seat, move)
