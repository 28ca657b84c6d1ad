"""A self-hosted real-time server for board games."""
