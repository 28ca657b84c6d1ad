"""A game and its seats, clocks, offers and result, and what each viewer may see of it."""
