"""Mahjong Solitaire, alone or as a race."""

from parlour.games.mahjong.rules import Mahjong

__all__ = ["Mahjong"]
