"""Versioned records with a log, notifications, due times and indexes."""
