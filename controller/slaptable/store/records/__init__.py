"""Each person's totals, for the hall of fame."""
