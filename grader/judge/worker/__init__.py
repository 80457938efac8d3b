"""A judge's life, in a process of its own: the reference's run, scoring, and the cache."""
