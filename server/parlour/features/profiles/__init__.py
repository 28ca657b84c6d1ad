"""A member's page and games, their data to download, and their name in old rooms."""
