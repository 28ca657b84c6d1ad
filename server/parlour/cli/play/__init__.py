"""`parlour play`: games in a terminal, on this machine or in a live room."""
