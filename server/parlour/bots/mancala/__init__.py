"""The Kalah and Oware engines."""
