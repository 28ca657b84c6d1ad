"""One node at work: cached records, commits, fan-out and due times."""
