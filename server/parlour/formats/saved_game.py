"""A saved game: what is downloaded, opened, replayed and played on from."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from parlour.games.additions import upgrades_of
from parlour.games.game import AnyGame, BadOptions, IllegalMove, Played, Upgrade
from parlour.games.registry import GAMES
from parlour.phrase import extracted, phrase
from parlour.refusal import Code, Refusal

FORMAT = 1
MAX_MOVES = 5000
MAX_VARIATION_MOVES = 5000
MAX_VARIATION_DEPTH = 32
MAX_COMMENTS = 100_000
"""Characters, in all of a game's comments together."""
WITHDRAWAL = "resign"
"""The move of a seat that left a game which went on without it."""

Reason = Literal["finished", "resigned", "timeout", "agreed", "abandoned", "aborted"]


class Result(Struct, frozen=True):
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: Reason


class TimeControl(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Either `initial` and `increment`, in seconds, or `days` for each move."""

    initial: Annotated[float, Meta(ge=1, le=3 * 3600)] | None = None
    increment: Annotated[float, Meta(ge=0, le=3600)] = 0
    days: Annotated[int, Meta(ge=1, le=30)] | None = None


class RecordedMove(Struct, frozen=True):
    seat: int
    move: str


class Note(Struct, frozen=True, omit_defaults=True):
    """On the position after `ply` moves of a line."""

    ply: int
    comment: str = ""
    variations: tuple["Line", ...] = ()
    """Other ways to go on from there."""


class Line(Struct, frozen=True, omit_defaults=True):
    moves: list[RecordedMove]
    notes: tuple[Note, ...] = ()


TOO_MANY_NOTES = phrase(
    "A game's variations may have {moves, number} moves and be nested {depth} deep, "
    "and its comments may have {characters, number} characters.",
    moves=MAX_VARIATION_MOVES,
    depth=MAX_VARIATION_DEPTH,
    characters=MAX_COMMENTS,
)


def within_limits(notes: Sequence[Note]) -> bool:
    moves = characters = 0
    for _ in range(MAX_VARIATION_DEPTH + 1):
        lines = [line for note in notes for line in note.variations]
        moves += sum(len(line.moves) or 1 for line in lines)
        characters += sum(len(note.comment) for note in notes)
        if not lines:
            return moves <= MAX_VARIATION_MOVES and characters <= MAX_COMMENTS
        notes = [note for line in lines for note in line.notes]
    return False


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
    clock: TimeControl | None = None
    began: int | None = None
    ended: int | None = None
    """Unix time, in milliseconds."""
    notes: tuple[Note, ...] = ()
    """Comments and variations. They stand apart from `moves`, so a reader may ignore them."""

    def __post_init__(self) -> None:
        # Here, so that no request can bring in a tree that is too deep to hand to a worker.
        if self.notes and not within_limits(self.notes):
            raise ValueError(TOO_MANY_NOTES.message.rstrip("."))


def find_game(name: str) -> AnyGame:
    if name not in GAMES:
        raise Refusal(
            "unknown_game", "There is no such game. Choose from: {games}.", games=list(GAMES)
        )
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
        raise Refusal(
            "bad_options",
            "Bad options for {game}: {detail}",
            game=extracted(game.name),
            detail=error,
        ) from None


def count_seats(game: AnyGame, seats: int | None) -> int:
    fewest, most = game.seats
    if seats is not None and not fewest <= seats <= most:
        name = extracted(game.name)
        if fewest == most:
            raise Refusal(
                "bad_options",
                "The number of seats for {game} must be {count}.",
                game=name,
                count=most,
            )
        raise Refusal(
            "bad_options",
            "The number of seats for {game} must be {fewest} to {most}.",
            game=name,
            fewest=fewest,
            most=most,
        )
    return fewest if seats is None else seats


def check_format(number: int) -> None:
    if number > FORMAT:
        raise Refusal("newer_format", "This game was saved by a newer Parlour. Upgrade to open it.")
    if number < 1:
        raise Refusal("bad_record", "There is no record format {number}.", number=number)


def upgrades_from(game: AnyGame, rules: int) -> list[Upgrade]:
    """The steps to the installed rules. Without them a State or a move could be misread."""
    versions, upgrades = range(rules, game.rules_version), upgrades_of(game)
    if rules > game.rules_version or not all(version in upgrades for version in versions):
        code: Code = "newer_format" if rules > game.rules_version else "bad_record"
        raise Refusal(
            code,
            "This game follows version {version} of the rules of {game}, "
            "but version {installed} is installed.",
            version=rules,
            game=extracted(game.name),
            installed=game.rules_version,
        )
    return [upgrades[version] for version in versions]


def upgraded_move(game: AnyGame, rules: int, move: str) -> str:
    for upgrade in upgrades_from(game, rules):
        move = move if move == WITHDRAWAL else upgrade.move(move)
    return move


def up_to_date(saved: SavedGame) -> SavedGame:
    """The same game under the installed rules."""
    game, options = find_game(saved.game), saved.options
    check_format(saved.format)
    if not (upgrades := upgrades_from(game, saved.rules)):
        return saved
    try:
        for upgrade in upgrades:
            options = upgrade.options(options)
        moves = [
            RecordedMove(made.seat, upgraded_move(game, saved.rules, made.move.strip().lower()))
            for made in saved.moves
        ]
    except Exception as error:  # An upload may hold anything, and an upgrade expects sound games.
        raise Refusal(
            "bad_record",
            "This game can't be read under version {version} of its rules.",
            version=saved.rules,
        ) from error
    return replace(saved, options=options, moves=moves, rules=game.rules_version)


def opening(saved: SavedGame) -> Any:
    """The State before the first move."""
    game, saved = find_game(saved.game), up_to_date(saved)
    if saved.withheld:
        raise Refusal(
            "bad_record",
            "This game was saved while it still had secrets. Save it again once it is over.",
        )
    options = read_options(game, saved.options)
    try:
        return game.setup(options, count_seats(game, saved.seats), saved.seed or "")
    except BadOptions as error:
        raise Refusal.saying("bad_options", error.phrase) from None


def replay(saved: SavedGame, state: Any) -> Iterator[Played[Any]]:
    """Play a saved game's moves from its `opening`. A bad one is refused by its number."""
    game, saved = find_game(saved.game), up_to_date(saved)
    for number, entry in enumerate(saved.moves, 1):
        try:
            played = _play(game, state, entry, count_seats(game, saved.seats))
        except IllegalMove as error:
            raise bad_move(number, entry.move[:40], error) from None
        state = played.state
        yield played


def last_state(saved: SavedGame) -> Any:
    state = opening(saved)
    for played in replay(saved, state):
        state = played.state
    return state


def bad_move(number: int, move: str, error: IllegalMove) -> Refusal:
    return Refusal(
        "bad_record",
        "Move {number} ({move}): {why}",
        number=number,
        move=repr(move),
        why=error.phrase,
    )


def _play(game: AnyGame, state: Any, entry: RecordedMove, seats: int) -> Played[Any]:
    move = entry.move.strip().lower()
    if game.outcome(state):
        raise IllegalMove("The game was already over.")
    if move == WITHDRAWAL and 0 <= entry.seat < seats:
        played = game.withdraw(state, entry.seat)
        if played:
            return replace(played, move=WITHDRAWAL)
    if entry.seat not in game.to_move(state):
        raise IllegalMove("It was not the turn of seat {seat}.", seat=entry.seat)
    return game.play(state, entry.seat, move)
