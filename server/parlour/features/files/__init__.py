"""Uploaded game files and Mahjong layouts. Nothing of them is stored."""
