"""Slips that the source suggests, each with its repair. One becomes a cause only if the task passes with that."""
