"""The listed rooms, and a player's own games."""
