"""Saved games and the files of other programs. Pure."""
