"""Quick pairing: a room for people who seek the same game and clock."""
