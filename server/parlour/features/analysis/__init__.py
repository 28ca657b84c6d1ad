"""The analysis board: a value for every move of any position, and even openings."""
