"""Reports, what organisers do about them, and the log of every organiser's act."""
