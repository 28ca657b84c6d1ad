"""Tells a player, on whatever page, that a game of theirs has begun or waits for them."""
