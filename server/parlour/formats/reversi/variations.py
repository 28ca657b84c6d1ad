"""From the variations and comments of PGN and SGF to a record's notes."""

from collections import defaultdict
from collections.abc import Iterator

from parlour.formats.reversi.moves import play
from parlour.formats.saved_game import (
    MAX_VARIATION_MOVES,
    TOO_MANY_NOTES,
    Line,
    Note,
    RecordedMove,
    within_limits,
)
from parlour.formats.text import paragraphs
from parlour.formats.unread import skip
from parlour.games.reversi import State
from parlour.refusal import Refusal

LONGEST_TEXT = 1_000_000
"""In characters. Parsed, a game takes many times the room."""


def check_length(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise Refusal(
            "bad_record", "One game may have at most {most, number} characters.", most=LONGEST_TEXT
        )


class WrittenLine:
    """A line as a file has it, not yet checked. Comments and variations are by ply."""

    def __init__(self, main: "WrittenLine | None" = None) -> None:
        self.squares: list[str] = []
        self.seats: list[int] = []
        """Empty where the file doesn't tell."""
        self.comments: dict[int, list[str]] = defaultdict(list)
        self.variations: dict[int, list[WrittenLine]] = defaultdict(list)
        self._main, self._branches = main or self, 0

    def comment(self, text: str) -> None:
        self.comments[len(self.squares)].append(text)

    def branch(self, ply: int) -> "WrittenLine":
        # Counted as they come, so that a huge tree is refused before it fills the memory.
        self._main._branches += 1
        if self._main._branches > MAX_VARIATION_MOVES:
            skip(TOO_MANY_NOTES)
        self.variations[ply].append(line := WrittenLine(self._main))
        return line

    def words(self, first: int = 0) -> Iterator[str]:
        """All of it from a ply on, as text."""
        for ply in range(first, len(self.squares) + 1):
            yield from self.comments.get(ply, ())
            yield from self.squares[ply : ply + 1]
            yield from (f"({' '.join(line.words())})" for line in self.variations.get(ply, ()))


def play_tree(written: WrittenLine, start: State) -> tuple[Line, State]:
    """The main line with its notes, and its last State. Raises Refusal for a bad move in it."""
    moves, last = play(written.squares, written.seats, start)
    if not written.comments and not written.variations:
        return Line(moves), last
    main = _legal_part(written, start)
    if not within_limits(main.notes):
        skip(TOO_MANY_NOTES)
    return main, last


def _legal_part(written: WrittenLine, state: State) -> Line:
    """A slip in a variation should not cost the game, so from there on it is kept as a comment."""
    moves: list[RecordedMove] = []
    notes: list[Note] = []
    for ply in range(len(written.squares) + 1):
        comments, variations = [*written.comments.get(ply, ())], []
        for other in written.variations.get(ply, ()):
            if (line := _legal_part(other, state)).moves:
                variations.append(line)
            elif words := " ".join(other.words()):
                comments.append(f"({words})")
        try:
            move, state = play(written.squares[ply : ply + 1], written.seats[ply : ply + 1], state)
        except Refusal:
            move = []
            comments.append(f"({' '.join([written.squares[ply], *written.words(ply + 1)])})")
        if (comment := paragraphs("\n".join(comments))) or variations:
            notes.append(Note(ply, comment, tuple(variations)))
        if not move:
            break
        moves += move
    return Line(moves, tuple(notes))
