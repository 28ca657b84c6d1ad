"""No clock is charged for a restart, a stall or an outage of ours."""
