"""The classic Mancala API: Kalah rooms in which one caller holds both seats."""
