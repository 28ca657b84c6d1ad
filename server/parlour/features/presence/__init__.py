"""Who is in a room, and what the others may do about someone who has left."""
