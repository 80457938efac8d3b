"""Write, verify and hand out a course."""
