"""Who is on a socket. A player is whoever holds a token."""
