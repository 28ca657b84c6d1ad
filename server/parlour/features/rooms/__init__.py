"""Seats, clocks, offers and results, and what each viewer may see. Pure."""
