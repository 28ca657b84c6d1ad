"""Magic Square: place consecutive numbers so that all lines have the same sum."""

from parlour.games.magic_square.rules import MagicSquare, Options, View

__all__ = ["MagicSquare", "Options", "View"]
