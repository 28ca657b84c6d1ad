"""The words after `parlour play`: a game, its options and the players' names."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect

from parlour.cli.play.flags import FLAGS, SWITCHES, Flags, is_record, read_flags
from parlour.cli.play.record_files import open_record
from parlour.cli.play.renderers import renderer_for
from parlour.formats.game_files import Reading, read_records
from parlour.formats.reversi.boards import USUAL
from parlour.formats.saved_game import SavedGame, count_seats
from parlour.formats.text import label
from parlour.games import BadOptions
from parlour.games.game import AnyGame
from parlour.games.registry import GAMES, OTHER_NAMES, WITH_POSITIONS
from parlour.refusal import Refusal
from parlour.user_text import MAX_NAME

USAGE_WIDTH = 79
NUMBER = re.compile(r"[+-]?[0-9]+")
OTHER_FORMS = [
    "parlour play GAME [NAME] --computer LEVEL [--seat N]",
    "parlour play GAME [NAME] --server ADDRESS [--clock 5+3]",
    "parlour play --join LINK [NAME] [--watch]",
    "parlour play FILE [NAME]...",
]


class WrongArguments(Exception):
    def __init__(self, why: str, game: AnyGame | None = None) -> None:
        forms = [_usage(each) for each in ([game] if game else GAMES.values())]
        forms += [] if game else OTHER_FORMS
        super().__init__(f"parlour: {why}\nUsage: " + "\n       ".join(forms))


@dataclass(frozen=True)
class Wanted:
    game: AnyGame
    options: dict[str, Any]
    """Only those that were given."""
    names: list[str]
    seats: int | None
    flags: Flags
    record: SavedGame | None = None
    """From a file."""


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _find_game(words: Sequence[str]) -> tuple[AnyGame, Sequence[str]]:
    """A name may be spread over several words."""
    known = {_letters(name): game for game in GAMES.values() for name in (game.name, game.id)}
    known = {name: GAMES[game_id] for name, game_id in OTHER_NAMES.items()} | known
    for length in range(len(words), 0, -1):
        if _letters(words[length - 1]) and (game := known.get(_letters("".join(words[:length])))):
            return game, words[length:]
    if not words or words[0].startswith("--"):
        raise WrongArguments("Name a game first." if words else "Name a game.")
    raise WrongArguments(f"There is no game called {label(words[0])!r}.")


def _kinds(kind: inspect.Type) -> Iterator[type[inspect.Type]]:
    if isinstance(kind, inspect.Metadata):
        yield from _kinds(kind.type)
    elif isinstance(kind, inspect.UnionType):
        for part in kind.types:
            yield from _kinds(part)
    else:
        yield type(kind)


def _options_of_kind(game: AnyGame, kind: type[inspect.Type] | None = None) -> list[str]:
    info = inspect.type_info(game.options_type)
    fields = info.fields if isinstance(info, inspect.StructType) else ()
    return [field.encode_name for field in fields if not kind or kind in _kinds(field.type)]


def _usage(game: AnyGame) -> str:
    numbers, switches = (
        _options_of_kind(game, kind) for kind in (inspect.IntType, inspect.BoolType)
    )
    parts = [f"[{name.upper()}]" for name in numbers]
    parts += ["[NAME]..."] if game.seats[1] > 1 else []
    parts += [f"[--[no-]{name}]" for name in switches]
    parts += [
        f"[--{name} VALUE]" for name in _options_of_kind(game) if name not in numbers + switches
    ]
    lines = [f"parlour play {game.id}"]
    for part in parts:
        if len(f"Usage: {lines[-1]} {part}") > USAGE_WIDTH:
            lines.append("   ")
        lines[-1] += f" {part}"
    return "\n       ".join(lines)


def _read_position(game: AnyGame, text: str) -> Any:
    """In any form that can be pasted into the page."""
    try:
        reading = read_records(text.encode("utf-8-sig", errors="replace"))
    except Refusal:
        reading = Reading([], [])
    for record in reading.records:
        if record.game == game.id and not record.moves:
            if position := record.options.get("position"):
                return position
            if game.id == "reversi":  # Its usual start is read as a record with no position.
                return msgspec.to_builtins(USUAL)
    why = "".join(f" {skipped.params['why']}" for skipped in reading.skipped[:1])
    raise BadOptions(f"That is not a position of {game.name}.{why}")


def _read_flag(game: AnyGame, word: str, rest: Iterator[str]) -> tuple[str, Any]:
    flag, has_value, value = word.partition("=")
    name = flag.removeprefix("--").replace("-", "_").lower()
    if not has_value and name.removeprefix("no_") in _options_of_kind(game, inspect.BoolType):
        return name.removeprefix("no_"), not name.startswith("no_")
    if name not in _options_of_kind(game):
        raise BadOptions(f"{game.name} has no option {label(flag)}.")
    if not (text := value if has_value else next(rest, "")):
        raise BadOptions(f"{flag} needs a value.")
    if name == "position" and game.id in WITH_POSITIONS:
        return name, _read_position(game, text)
    return name, renderer_for(game.id).read_option(name, text)


def _is_our_flag(game: AnyGame, word: str) -> bool:
    """A plug-in's own option of the same name comes first."""
    name = word.partition("=")[0].removeprefix("--")
    return name in FLAGS and name not in _options_of_kind(game)


def _read_our_flag(word: str, rest: Iterator[str]) -> tuple[str, str]:
    name, has_value, value = word.removeprefix("--").partition("=")
    if name in SWITCHES:
        if has_value:
            raise BadOptions(f"--{name} takes no value.")
    elif not (value := value if has_value else next(rest, "")):
        raise BadOptions(f"--{name} needs a value.")
    return name, value


def _count_seats(game: AnyGame, names: list[str], seats: int | None, flags: Flags) -> int | None:
    """None where a saved game with any number will do."""
    fewest, most = game.seats
    if flags.computer and most == 1:
        raise BadOptions(f"{game.name} is played alone, and has no computer player.")
    if names and most == 1 and not flags.server:
        raise BadOptions(f"{game.name} takes no names, and {names[0]!r} is no whole number.")
    if seats is not None and not fewest <= seats <= most:
        raise BadOptions(f"{game.name} cannot be played by {seats}.")
    if flags.server and len(names) > 1:
        raise BadOptions("With --server, give only your own name.")
    if len(names) > (seats or most):
        raise BadOptions(f"That is {len(names)} names for {seats or most} seats.")
    if not all(names):
        raise BadOptions("A name cannot be blank.")
    if flags.computer and (len(names) or 1) == (seats or most):
        raise BadOptions("That leaves no seat for the computer.")
    if flags.computer and f"Computer {flags.computer}" in names:
        raise BadOptions("Leave the computer its name, and choose another.")
    if flags.seat is not None and flags.seat >= (seats or most):
        raise BadOptions(f"There is no seat {flags.seat + 1} among {seats or most}.")
    needed = max(len(names) + bool(flags.computer and names), (flags.seat or 0) + 1)
    if flags.computer or flags.server:
        return seats or (needed if needed > max(fewest, 2) else None)
    return seats or (len(names) if len(names) >= fewest else None)


def _read_words(
    game: AnyGame, words: Sequence[str], seats: int | None, record: SavedGame | None
) -> Wanted:
    given: dict[str, Any] = {}
    ours: dict[str, str] = {}
    numbers, names, files, rest = [], [], [], iter(words)
    for word in rest:
        if NUMBER.fullmatch(word):
            numbers.append(word.removeprefix("+"))
        elif word.startswith("--") and _is_our_flag(game, word):
            name, value = _read_our_flag(word, rest)
            if name == "open":
                files.append(value)
            else:
                ours[name] = value
        elif word.startswith("-"):
            given.update([_read_flag(game, word, rest)])
        elif is_record(word):
            files.append(word)
        else:
            names.append(label(word, MAX_NAME))

    flags = read_flags(ours)
    if len(files) + bool(record) > 1:
        raise BadOptions("Open one file at a time.")
    if files:
        record = open_record(files[0], game)
    if record:
        if given or numbers or seats not in (None, count_seats(game, record.seats)):
            raise BadOptions("A record has its own options and number of seats.")
        seats = count_seats(game, record.seats)

    unset = [name for name in _options_of_kind(game, inspect.IntType) if name not in given]
    if len(numbers) > len(unset):
        raise BadOptions(f"The number {label(numbers[len(unset)])} is one too many.")
    given.update(zip(unset, numbers, strict=False))
    try:
        chosen = msgspec.convert(given, game.options_type, strict=False)
    except msgspec.ValidationError as error:
        why, _, name = label(str(error), 200).partition(" - at `$.")
        why = why.replace("`int`", "a whole number").replace("enum ", "")
        raise BadOptions(f"Bad {name.rstrip('`') or 'options'} for {game.name}. {why}.") from None
    values = {f.encode_name: getattr(chosen, f.name) for f in msgspec.structs.fields(chosen)}

    options = {name: msgspec.to_builtins(values[name]) for name in given}
    return Wanted(game, options, names, _count_seats(game, names, seats, flags), flags, record)


def _flags_last(words: Sequence[str]) -> Sequence[str]:
    """`--computer 3 kalah` means `kalah --computer 3`."""
    at = 0
    while at < len(words) and words[at].startswith("--"):
        name, has_value, _ = words[at].removeprefix("--").partition("=")
        if name not in FLAGS or name == "open":
            break
        at += 1 if has_value or name in SWITCHES else 2
    return [*words[at:], *words[:at]]


def read_arguments(words: Sequence[str], seats: int | None) -> Wanted:
    """Whole numbers fill the game's numeric options in order.

    Raises WrongArguments, and UnreadableRecord.
    """
    record, words = None, _flags_last(words)
    if words and words[0].startswith("--open="):
        words = [*words[0].split("=", 1), *words[1:]]
    at = 1 if words and words[0] == "--open" else 0
    if words[at:] and (at or is_record(words[0])):
        record = open_record(words[at], None)
        game, rest = GAMES[record.game], words[at + 1 :]
    else:
        game, rest = _find_game(words)
    try:
        return _read_words(game, rest, seats, record)
    except BadOptions as error:
        raise WrongArguments(str(error), game) from None
