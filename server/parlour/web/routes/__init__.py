"""The HTTP routes. Each module lists its own in ROUTES."""
