"""The store that any number of nodes can share."""
