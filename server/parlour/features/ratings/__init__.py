"""A Glicko-2 rating for each member and game, its history, and the leaderboards."""
