"""What the readers of game files have in common."""

from collections.abc import Callable
from typing import NoReturn

from parlour.formats.saved_game import SavedGame
from parlour.phrase import Phrase
from parlour.refusal import Refusal

Unread = Callable[[], SavedGame]
"""One game of a file. Finding it is quick; calling it plays it through, and may raise Refusal.

It can be pickled, so that a large file can be read a few games at a time by any worker.
"""


def skip(why: Phrase) -> NoReturn:
    raise Refusal.saying("bad_record", why)
