"""Registering, signing in and out, and a member's own account."""
