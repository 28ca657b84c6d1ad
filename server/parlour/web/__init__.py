"""The socket, the HTTP routes and their limits."""
