"""A benchmark workload has no stub to speak of."""
