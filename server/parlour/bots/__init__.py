"""Computer players, and the worker processes that run them."""
