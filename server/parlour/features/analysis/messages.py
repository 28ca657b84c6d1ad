from msgspec import Struct

from parlour.bots.analysis import ValuedMove
from parlour.formats.saved_game import RecordedMove, SavedGame
from parlour.games.positions import BoardPosition
from parlour.web.messages import Ok, Request


class Analyse(Request, tag="analyse"):
    """The position after a record's moves. A socket has one at a time, and None ends it."""

    record: SavedGame | None
    number: int = 0
    """Comes back in each `analysis`, to tell it from those of the position before."""


class Findings(Struct, frozen=True):
    moves: list[ValuedMove]
    """Every legal move, the best first."""
    line: list[RecordedMove]
    standing: float
    """Seat 0's, from -1 to 1, as in a review."""
    depth: int
    nodes: int


class Analysis(Struct, tag="analysis"):
    number: int
    findings: Findings | None
    """None if the search failed."""
    seconds: float
    """Of thinking that this position has been given."""
    done: bool
    """No more will come, unless it is asked for again."""


class AskEvenOpening(Request, tag="even_opening"):
    """Eight random moves of Reversi that favour neither side."""

    holds_up_others = False


class EvenOpening(Ok):
    opening: list[str]
    position: BoardPosition
