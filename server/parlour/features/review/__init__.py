"""The computer's judgement of each move of a finished game."""
