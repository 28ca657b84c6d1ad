"""The files of other Reversi programs."""
