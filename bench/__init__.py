"""Benchmarks. Their figures and methods are under docs/."""
