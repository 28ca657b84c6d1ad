"""Swiss, round robin, knockout and arena tournaments, for any game that two can play."""
