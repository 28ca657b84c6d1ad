"""The Reversi engine."""
