"""From a list of squares to a record. These formats leave out whose move each was."""

import re
from collections.abc import Iterable, Sequence

from msgspec import to_builtins

from parlour.formats.saved_game import FORMAT, Reason, RecordedMove, Result, SavedGame, bad_move
from parlour.formats.text import PLAIN, QUOTES, label
from parlour.games.game import BadOptions, IllegalMove, NoOptions
from parlour.games.positions import BoardPosition
from parlour.games.reversi import SQUARES, Reversi, State, state_at
from parlour.phrase import phrase
from parlour.refusal import Refusal
from parlour.user_text import MAX_NAME

REVERSI = Reversi()
START = REVERSI.setup(NoOptions(), 2, "")
PASSES = ("pass", "pa", "ps", "--")
RECORDED = [{square: RecordedMove(seat, square) for square in SQUARES} for seat in (0, 1)]

ANOTHER_BOARD = phrase("It is played on a board other than 8 × 8.")
KOMI = phrase("It is played with komi, so the discs alone don't say who won.")
CHESS = phrase("It is a game of chess, not of Reversi.")

MARK = r"\$\d++|[-–]/?\+|[+=±∓⩲⩱∞□!?‼⁇⁈⁉][-–+=/∞]*+"
"""What an annotator thinks of a move or a position."""
WORDS = re.compile(
    rf"""(?P<square> [a-z]\d )
      | (?P<pass> pass | p[as] | -- | @@ )
      | (?<!\S) (?: [\d/½]++ \s*[-–:]\s* [\d/½]++ | [-+]\d++(?:\.\d++)? | \* ) (?!\S)  # a score
      | \d++ (?: [.):]++ | (?!\S) )  # a move's number
      | {MARK} | [-.,;`{QUOTES}] | \*\*
      | (?P<other> \S++ )""",
    re.VERBOSE,
)


def written_moves(text: str) -> Iterable[str]:
    """The moves among the numbers, passes and results. A word that is none counts as a move."""
    words = WORDS.finditer(text.translate(PLAIN).lower())
    return (word[0] for word in words if word.lastgroup in ("square", "other"))


def first_state(start: BoardPosition | None) -> State:
    try:
        return state_at(start) if start else START
    except BadOptions as error:
        raise Refusal.saying("bad_record", error.phrase) from None


def play(
    squares: Iterable[str], seats: Sequence[int] = (), state: State = START
) -> tuple[list[RecordedMove], State]:
    """Play on from `state`. `seats` says who made each move, where the file tells."""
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


def cut_short(state: State, winners: tuple[int, ...], reason: Reason) -> Result:
    return Result(winners, tuple(REVERSI.scores(state)), reason)


def iso_date(text: str) -> str:
    """As much as is known of a date such as 2019.3.??. Any other form is left as it is."""
    text = re.sub(r"(?:[-./](?:\?{1,2}|0{1,2})){1,2}$", "", text[:100].strip())
    if day := re.match(r"([0-9]{4})[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?(?![0-9])", text):
        return "-".join(part.zfill(2) for part in day.groups() if part)
    return text.strip("?")


def to_record(
    moves: list[RecordedMove],
    state: State,
    players: Sequence[str] = (),
    event: str = "",
    date: str = "",
    early_end: Result | None = None,
    start: BoardPosition | None = None,
) -> SavedGame:
    """A game played to its end is scored by its discs, whatever its file says."""
    outcome = REVERSI.outcome(state)
    result = Result(outcome.winners, outcome.scores, "finished") if outcome else early_end
    names = tuple(label(name, MAX_NAME) for name in players)
    return SavedGame(
        FORMAT,
        REVERSI.id,
        {"position": to_builtins(start)} if start else {},
        moves,
        players=names if any(names) else (),
        result=result,
        event=label(event),
        date=label(date),
    )
