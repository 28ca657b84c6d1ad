"""From a list of squares to a record. These formats leave out whose move each was."""

import re
from collections.abc import Iterable, Sequence

from parlour.formats.saved_game import FORMAT, RecordedMove, Result, SavedGame, bad_move
from parlour.formats.text import label
from parlour.games.game import IllegalMove, NoOptions
from parlour.games.reversi import SQUARES, Reversi, State
from parlour.phrase import phrase
from parlour.user_text import MAX_NAME

REVERSI = Reversi()
START = REVERSI.setup(NoOptions(), 2, "")
PASSES = ("pass", "pa", "ps", "--")
RECORDED = [{square: RecordedMove(seat, square) for square in SQUARES} for seat in (0, 1)]

ANOTHER_BOARD = phrase("It is played on a board other than 8 × 8.")
ANOTHER_START = phrase("It doesn't begin from the standard position.")

WORDS = re.compile(
    r"""(?P<square> [a-z]\d )
      | pass | p[as] | --
      | (?<!\S) (?: [\d/½]++ \s*[-–:]\s* [\d/½]++ | [-+]\d++ | \* ) (?!\S)  # a result
      | \d++ (?: [.):]++ | (?!\S) )  # a move's number
      | \$\d++ | [-.,;!?]
      | (?P<other> \S++ )""",
    re.VERBOSE,
)


def written_moves(text: str) -> Iterable[str]:
    """The moves among the numbers, passes and results. A word that is none counts as a move."""
    return (word[0] for word in WORDS.finditer(text.lower()) if word.lastgroup)


def play(squares: Iterable[str], seats: Sequence[int] = ()) -> tuple[list[RecordedMove], State]:
    """Play from the start. `seats` says who made each move, where the file tells."""
    state = START
    moves: list[RecordedMove] = []
    for square in squares:
        seat = state.turn
        try:
            if seat is None:
                raise IllegalMove("The game was already over.")
            if seats and seats[len(moves)] != seat:
                raise IllegalMove("It was white's turn." if seat else "It was black's turn.")
            state = REVERSI.play(state, seat, square).state
        except IllegalMove as error:
            raise bad_move(len(moves) + 1, square[:20], error) from None
        moves.append(RECORDED[seat][square])
    return moves, state


def to_record(
    moves: list[RecordedMove],
    state: State,
    players: Sequence[str] = (),
    event: str = "",
    date: str = "",
    cut_short: Result | None = None,
) -> SavedGame:
    """A game played to its end is scored by its discs, whatever its file says."""
    outcome = REVERSI.outcome(state)
    result = Result(outcome.winners, outcome.scores, "finished") if outcome else cut_short
    names = tuple(label(name, MAX_NAME) for name in players)
    return SavedGame(
        FORMAT,
        REVERSI.id,
        {},
        moves,
        players=names if any(names) else (),
        result=result,
        event=label(event),
        date=label(date),
    )
