"""Lorenzo il Magnifico, by Flaminia Brasini, Virginio Gigli and Simone Luciani. Unofficial."""

from parlour.games.lorenzo.game import Lorenzo

__all__ = ["Lorenzo"]
