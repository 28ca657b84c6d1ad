"""What players and spectators write in a room."""
