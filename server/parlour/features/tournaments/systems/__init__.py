"""Who plays whom in each system. All of it is pure."""
