"""What is in the box: the board, cards, leaders and tiles, as data."""
