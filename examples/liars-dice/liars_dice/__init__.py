"""Liar's Dice, as a plug-in for Parlour: a game with chance and hidden hands."""

from liars_dice.rules import LiarsDice

__all__ = ["LiarsDice"]
