"""How a game that stops early has ended, as PGN and transcripts say it."""

import re
from typing import Literal

from parlour.formats.reversi.moves import cut_short
from parlour.formats.saved_game import Reason, Result
from parlour.formats.text import PLAIN
from parlour.games.reversi import State

Ending = Literal["black wins", "white wins", "draw", "mover resigns"]

RESIGNATION = re.compile(r"\b(?:(black|white) )?resign(?:s|ed)?\b", re.IGNORECASE)
LAST_SCORE = re.compile(r"(?<![\w/-])([\d/½]++) ?[-–:] ?([\d/½]++)$")
SCORES: dict[tuple[str, ...], Ending] = {
    ("1", "0"): "black wins",
    ("64", "0"): "black wins",
    ("0", "1"): "white wins",
    ("0", "64"): "white wins",
    ("1/2", "1/2"): "draw",
    ("½", "½"): "draw",
}
"""Any other score counts discs, so its game was played on, and the file leaves out the rest."""


def ending_in(text: str) -> Ending | None:
    end = text.rstrip()[-40:].translate(PLAIN)
    if (score := LAST_SCORE.search(end)) and score.groups() in SCORES:
        return SCORES[score.groups()]
    if (words := RESIGNATION.search(end)) and ")" not in end[words.end() :]:
        loser = (words[1] or "").lower()
        return "white wins" if loser == "black" else "black wins" if loser else "mover resigns"
    return None


def without_resignation(text: str) -> str:
    return RESIGNATION.sub(" ", text)


def result_of(ending: Ending | None, state: State, termination: str = "") -> Result | None:
    """`termination` is the value of PGN's tag of that name."""
    how = termination.lower()
    if not ending or how == "unterminated":
        return None
    if ending == "draw":
        return cut_short(state, (0, 1), "agreed")
    white_wins = state.turn == 0 if ending == "mover resigns" else ending == "white wins"
    reason: Reason = "timeout" if "time" in how else "abandoned" if "aband" in how else "resigned"
    return cut_short(state, (int(white_wins),), reason)
