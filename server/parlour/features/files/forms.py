"""Several game files in one multipart form. An error names the file that it is about."""

from contextlib import suppress
from functools import partial

from python_multipart.multipart import MultipartParser, parse_options_header

from parlour.formats.game_files import find_games
from parlour.formats.saved_game import SavedGame
from parlour.formats.unread import Unread
from parlour.refusal import Refusal, TechnicalRefusal

MAX_FILES = 100
LONGEST_NAME = 100


def games_in_form(body: bytes, content_type: str) -> list[Unread]:
    files = _files_of(body, content_type)
    contents = [data for _, data in files]
    if len(files) < 2:
        return find_games(contents)
    # The files are read together, as some lend names to others. Each is tried alone to place blame.
    try:
        games = find_games(contents)
    except Refusal as refusal:
        for name, data in files:
            if _try_alone(data)[1] == refusal.message:
                raise _about(name, refusal) from None
        raise
    names = [name for name, data in files for _ in range(_try_alone(data)[0])]
    return [partial(_read_from, name, game) for name, game in zip(names, games, strict=True)]


def _try_alone(data: bytes) -> tuple[int, str]:
    """How many games a file has, or why it has none."""
    try:
        return len(find_games([data])), ""
    except Refusal as refusal:
        return 0, refusal.message


def _read_from(name: str, game: Unread) -> SavedGame:
    try:
        return game()
    except Refusal as refusal:
        raise _about(name, refusal) from None


def _about(name: str, refusal: Refusal) -> Refusal:
    return Refusal(refusal.code, "{file}: {problem}", file=name, problem=refusal.phrase)


def _files_of(body: bytes, content_type: str) -> list[tuple[str, bytes]]:
    """The name and content of each part, whether it was sent as a file or as a plain field."""
    names: list[str] = []
    parts: list[bytearray] = []
    ended: list[bool] = []

    def begin_part() -> None:
        if len(parts) == MAX_FILES:
            raise Refusal(
                "limit_reached", "Up to {most} files can be read at once.", most=MAX_FILES
            )
        parts.append(bytearray())
        names.append(f"File {len(parts)}")

    def read_header(data: bytes, start: int, end: int) -> None:
        if name := parse_options_header(data[start:end])[1].get(b"filename"):
            names[-1] = name.decode(errors="replace")[:LONGEST_NAME]

    with suppress(ValueError):  # All of the parser's errors are of this type.
        if boundary := parse_options_header(content_type)[1].get(b"boundary"):
            MultipartParser(
                boundary,
                {
                    "on_part_begin": begin_part,
                    "on_header_value": read_header,
                    "on_part_data": lambda data, start, end: parts[-1].extend(data[start:end]),
                    "on_end": lambda: ended.append(True),
                },
            ).write(body)
    if not ended:
        raise TechnicalRefusal("bad_message", "The body is not well-formed multipart/form-data.")
    return [(name, bytes(part)) for name, part in zip(names, parts, strict=True)]
