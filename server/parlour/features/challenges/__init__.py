"""Telling a member of the rooms in which a seat is kept for them, and who is online to be asked."""
