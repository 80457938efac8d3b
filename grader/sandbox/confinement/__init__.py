"""Take from a child process all that a student's code has no need of."""
