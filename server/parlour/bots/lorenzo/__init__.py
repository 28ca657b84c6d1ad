"""The computer's Lorenzo il Magnifico, played from its own view alone."""

from parlour.bots.lorenzo.planner import PLAYER

__all__ = ["PLAYER"]
