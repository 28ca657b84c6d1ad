"""Running a site: its members and their roles, rosters, and its settings."""
